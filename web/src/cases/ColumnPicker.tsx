import type { VNode } from "preact";
import type { Preview } from "../generated/server";
import { Checkbox } from "../ui/fields";
import { t } from "../ui/i18n";
import { Sheet } from "../ui/Sheet";

/** The columns that hold right answers, and those that the models see. */
export type ColumnChoice = { labels: string[]; inputs: string[] };
type Props = { preview: Preview; choice: ColumnChoice; onToggle(kind: keyof ColumnChoice, column: string): void };

/** Shows a file's first rows, and asks which columns are labels and which are inputs. */
export function ColumnPicker({ preview, choice, onToggle }: Props): VNode {
  const { labels, inputs } = choice;
  const others = preview.columns.filter((column) => !labels.includes(column));
  const rows = preview.rows.map((cells) => cells.map((cell, column) => <div key={column}>{cell}</div>));
  return (
    <div class="preview">
      <Sheet title={t("page-first-rows")} columns={preview.columns.map((column) => [column])} rows={rows}>
        {preview.is_logged ? (
          <p class="quiet">{t("page-logged-rows")}</p>
        ) : (
          <>
            <fieldset class="row">
              <legend>{t("page-label-columns")}</legend>
              {preview.columns.map((column) => (
                <Checkbox
                  key={column}
                  label={column}
                  value={labels.includes(column)}
                  onChange={() => onToggle("labels", column)}
                />
              ))}
            </fieldset>
            <fieldset class="row">
              <legend>{t("page-input-columns")}</legend>
              {others.map((column) => (
                <Checkbox
                  key={column}
                  label={column}
                  value={inputs.includes(column)}
                  onChange={() => onToggle("inputs", column)}
                />
              ))}
            </fieldset>
          </>
        )}
      </Sheet>
    </div>
  );
}
