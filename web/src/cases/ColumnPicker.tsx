import type { VNode } from "preact";
import type { Preview } from "../generated/server";
import { Checkbox } from "../ui/fields";
import { t } from "../ui/i18n";
import { Sheet } from "../ui/Sheet";

/** The columns that hold right answers, and the other columns that the user has unticked. */
export type ColumnChoice = { labels: string[]; unticked: string[] };

type Props = { preview: Preview; choice: ColumnChoice; withheld: string[]; onChange(choice: ColumnChoice): void };

const toggled = (names: string[], name: string): string[] =>
  names.includes(name) ? names.filter((other) => other !== name) : [...names, name];

/** Shows a file's first rows, and asks which columns are labels and which are inputs. */
export function ColumnPicker({ preview, choice, withheld, onChange }: Props): VNode {
  const { labels, unticked } = choice;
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
                  onChange={() => onChange({ labels: toggled(labels, column), unticked })}
                />
              ))}
            </fieldset>
            <fieldset class="row">
              <legend>{t("page-input-columns")}</legend>
              {others.map((column) => (
                <Checkbox
                  key={column}
                  label={column}
                  disabled={withheld.includes(column)}
                  value={!unticked.includes(column) && !withheld.includes(column)}
                  onChange={() => onChange({ labels, unticked: toggled(unticked, column) })}
                />
              ))}
            </fieldset>
          </>
        )}
      </Sheet>
    </div>
  );
}
