import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { EstimateReply, ServerInfo, UploadReply } from "../generated/server";
import { api } from "../server/api";
import { EstimatePanel } from "../server/EstimatePanel";
import { PlayerFields } from "../server/NewRun";
import { Checkbox, Text } from "../ui/fields";
import { type Phrase, t } from "../ui/i18n";
import { useLoaded } from "../ui/loading";
import { Heading, messageOf, Pending } from "../ui/parts";
import { useStored } from "../ui/stored";
import { type ColumnChoice, ColumnPicker } from "./ColumnPicker";
import { FilePicker } from "./FilePicker";

const OPTIONS: { key: string; label: Phrase; hint?: Phrase | number }[] = [
  { key: "deadline", label: "Deadline", hint: "such as 400ms" },
  { key: "limit", label: "Number of cases", hint: "All" },
  { key: "max_cost", label: "Spend cap, USD", hint: 5 },
  { key: "max_calls", label: "Call cap" },
  { key: "brief", label: "Instructions for the models" },
];

/** This outlives the view, so that leaving it to enter a key does not lose the file. */
let lastUpload: UploadReply | undefined;

/** Shows the form for a run of the user's own labelled cases. */
export function NewCases(): VNode {
  const { value: info, error } = useLoaded(() => api<ServerInfo>("info"), []);
  const [upload, setUpload] = useState(lastUpload);
  lastUpload = upload;
  if (!info) return <Pending error={error} />;
  return (
    <>
      <Heading
        title={t("Your own cases")}
        lead={t("Find out which model should make your decision, within your deadline.")}
      />
      <FilePicker name={upload?.name} maxBytes={info.max_upload_bytes} onUpload={setUpload} />
      {upload && <CasesForm key={upload.id} upload={upload} info={info} />}
    </>
  );
}

function CasesForm({ upload: { id, preview }, info }: { upload: UploadReply; info: ServerInfo }): VNode {
  const [choice, setChoice] = useState<ColumnChoice>({ labels: preview.label ? [preview.label] : [], unticked: [] });
  const { value: stored, change } = useStored("cases", { players: [""] });
  const [options, setOptions] = useState<Record<string, string>>({});
  const { labels, unticked } = choice;
  const hasLabels = preview.is_logged || labels.length > 0;
  const labelsKey = JSON.stringify(labels);
  // Naming a column as an input sends it even if it gives a label away, so those columns must be known first.
  const { value: checked } = useLoaded(
    async () => ({ labelsKey, ...(hasLabels && (await revealingColumns(id, labels))) }),
    [labelsKey],
  );
  const isChecked = checked?.labelsKey === labelsKey;
  const withheld = (isChecked && checked.columns) || [];
  const offered = preview.columns.filter((column) => !labels.includes(column) && !withheld.includes(column));
  const inputs = offered.filter((column) => !unticked.includes(column));
  const namesInputs = inputs.length < offered.length;
  const waitingFor = (): string | undefined => {
    if (!hasLabels) return t("Tick the column with the right answers to see the estimate.");
    if (!namesInputs) return undefined;
    if (inputs.length === 0) return t("Tick a column for the models to see.");
    return isChecked ? checked.error : t("Loading…");
  };
  const body = { cases: { upload: id, labels, inputs: namesInputs ? inputs : [] }, players: stored.players, options };
  return (
    <div class="columns">
      <div class="stack">
        <ColumnPicker preview={preview} choice={choice} withheld={withheld} onChange={setChoice} />
        <PlayerFields players={stored.players} info={info} onChange={(players) => change({ players })} />
        <section class="panel stack">
          <h2>{t("Conditions")}</h2>
          <div class="fields">
            {OPTIONS.map(({ key, label, hint }) => (
              <Text
                key={key}
                label={t(label)}
                hint={typeof hint === "string" ? t(hint) : hint?.toString()}
                value={options[key] ?? ""}
                onChange={(value) => setOptions({ ...options, [key]: value })}
              />
            ))}
          </div>
          <Checkbox
            label={t("Until decided: stop calling a model once it is shown to be behind")}
            value={options.until_decided === "true"}
            onChange={(isOn) => setOptions({ ...options, until_decided: String(isOn) })}
          />
        </section>
      </div>
      <EstimatePanel body={body} waitingFor={waitingFor()} />
    </div>
  );
}

/** Asks the server which columns would give a label away. */
async function revealingColumns(upload: number, labels: string[]): Promise<{ columns?: string[]; error?: string }> {
  try {
    const { cases } = await api<EstimateReply>("estimate", { cases: { upload, labels }, players: ["random"] });
    return { columns: cases?.withheld.filter(({ reveals }) => reveals !== null).map(({ column }) => column) };
  } catch (error) {
    return { error: messageOf(error) };
  }
}
