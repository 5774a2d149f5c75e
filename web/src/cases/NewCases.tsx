import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { EstimateReply, Preview, ServerInfo, UploadReply } from "../generated/server";
import { api } from "../server/api";
import { EstimatePanel } from "../server/EstimatePanel";
import { PlayerFields } from "../server/NewRun";
import { bind, Checkbox, Text } from "../ui/fields";
import { t } from "../ui/i18n";
import { useLoaded } from "../ui/loading";
import { Heading, messageOf, Pending } from "../ui/parts";
import { useForm } from "../ui/stored";
import { type ColumnChoice, ColumnPicker } from "./ColumnPicker";
import { FilePicker } from "./FilePicker";

/** What the user has entered. Columns are kept by name, so a choice holds for every file that has that column. */
type Form = ColumnChoice & { players: string[]; options: Record<string, string>; lastColumns: string[] };

const BLANK: Form = { players: [""], options: {}, labels: [], unticked: [], lastColumns: [] };

/** It outlives the view, so that leaving it to enter a key does not lose the file. */
let lastUpload: UploadReply | undefined;

/** Shows the form for a run of the user's own labelled cases. */
export function NewCases(): VNode {
  const { value: info, error } = useLoaded(() => api<ServerInfo>("info"), []);
  const [upload, setUpload] = useState(lastUpload);
  lastUpload = upload;
  const [form, change] = useForm("cases", BLANK);
  const open = (upload?: UploadReply): void => {
    if (upload) change(columnsFor(upload.preview, form));
    setUpload(upload);
  };
  if (!info) return <Pending error={error} />;
  return (
    <>
      <Heading title={t("page-your-own-cases")} lead={t("page-cases-lead")} />
      <FilePicker name={upload?.name} maxBytes={info.max_upload_bytes} onUpload={open} />
      {upload && <CasesForm key={upload.id} upload={upload} info={info} form={form} change={change} />}
    </>
  );
}

/** Logged requests carry their own labels and inputs. */
const choosable = (preview: Preview): string[] => (preview.is_logged ? [] : preview.columns);

/** If the last file had a column unticked, a new column starts unticked too, since it may be that one renamed. */
function columnsFor(preview: Preview, { labels, unticked, lastColumns }: Form): Partial<Form> {
  const columns = choosable(preview);
  const wasWithholding = lastColumns.some((column) => unticked.includes(column) && !labels.includes(column));
  const newColumns = columns.filter((column) => !lastColumns.includes(column) && !unticked.includes(column));
  const hasLabel = columns.some((column) => labels.includes(column));
  return {
    labels: preview.label && !hasLabel ? [...labels, preview.label] : labels,
    unticked: wasWithholding ? [...unticked, ...newColumns] : unticked,
    lastColumns: columns,
  };
}

type CasesFormProps = { upload: UploadReply; info: ServerInfo; form: Form; change(part: Partial<Form>): void };

function CasesForm({ upload: { id, preview }, info, form, change }: CasesFormProps): VNode {
  const { players, options, unticked } = form;
  const columns = choosable(preview);
  const labels = form.labels.filter((label) => columns.includes(label));
  const hasLabels = preview.is_logged || labels.length > 0;
  const labelsKey = JSON.stringify(labels);
  // Naming a column as an input sends it even if it gives a label away, so those columns must be known first.
  const { value: checked } = useLoaded(
    async () => ({ labelsKey, ...(hasLabels && (await checkColumns(id, labels))) }),
    [labelsKey],
  );
  const isChecked = checked?.labelsKey === labelsKey;
  const withheld = (isChecked && checked.revealing) || [];
  const offered = columns.filter((column) => !labels.includes(column) && !withheld.includes(column));
  const inputs = offered.filter((column) => !unticked.includes(column));
  // The preview has only the first row's columns, and later rows of JSONL can have more.
  const namesInputs = [...offered, ...(checked?.sent ?? [])].some((column) => unticked.includes(column));
  const waitingFor = (): string | undefined => {
    if (!hasLabels) return t("page-needs-label");
    if (preview.is_logged || unticked.length === 0) return undefined;
    if (namesInputs && inputs.length === 0) return t("page-needs-input");
    return isChecked ? checked.error : t("page-loading");
  };
  const { text, flag } = bind(options, (options) => change({ options }));
  const body = { cases: { upload: id, labels, inputs: namesInputs ? inputs : [] }, players, options };
  return (
    <div class="columns">
      <div class="stack">
        <ColumnPicker preview={preview} choice={form} withheld={withheld} onChange={change} />
        <PlayerFields players={players} info={info} onChange={(players) => change({ players })} />
        <section class="panel stack">
          <h2>{t("page-conditions")}</h2>
          <div class="fields">
            <Text label={t("page-deadline")} hint={t("page-deadline-hint")} {...text("deadline")} />
            <Text label={t("page-number-of-cases")} hint={t("page-all")} {...text("limit")} />
            <Text label={t("page-spend-cap")} hint="5" {...text("max_cost")} />
            <Text label={t("page-call-cap")} {...text("max_calls")} />
            <Text label={t("page-instructions")} {...text("brief")} />
          </div>
          <Checkbox label={t("page-until-decided")} {...flag("until_decided")} />
          <Checkbox label={t("page-keep-copies")} {...flag("keep_copies")} />
        </section>
      </div>
      <EstimatePanel body={body} waitingFor={waitingFor()} />
    </div>
  );
}

type CheckedColumns = { sent?: string[]; revealing?: string[]; error?: string };

/** Asks the server which columns it would send, and which would give a label away. */
async function checkColumns(upload: number, labels: string[]): Promise<CheckedColumns> {
  try {
    const { cases } = await api<EstimateReply>("estimate", { cases: { upload, labels }, players: ["random"] });
    const revealing = cases?.withheld.filter(({ reveals }) => reveals !== null).map(({ column }) => column);
    return { sent: cases?.sent, revealing };
  } catch (error) {
    return { error: messageOf(error) };
  }
}
