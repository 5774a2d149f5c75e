import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { EstimateReply, ServerInfo } from "../generated/server";
import { ObjectiveFields } from "../report/Questions";
import { api } from "../server/api";
import { EstimatePanel } from "../server/EstimatePanel";
import { PlayerFields } from "../server/NewRun";
import { bind, Checkbox, Text } from "../ui/fields";
import { t } from "../ui/i18n";
import { useLoaded } from "../ui/loading";
import { Heading, Pending } from "../ui/parts";
import { useForm } from "../ui/stored";
import { type ColumnChoice, ColumnPicker } from "./ColumnPicker";
import { FilePicker, type Upload } from "./FilePicker";

/** What the user has entered. Columns are kept by name, so a choice holds for every file that has that column. */
type Form = ColumnChoice & {
  unticked: string[];
  hasLearned: boolean;
  isOpen: boolean;
  parts: string;
  players: string[];
  options: Record<string, string>;
};
const BLANK: Form = {
  players: [""],
  options: {},
  labels: [],
  inputs: [],
  unticked: [],
  hasLearned: true,
  isOpen: false,
  parts: "",
};

/** Shows the form for a run of the user's own labelled cases. */
export function NewCases(): VNode {
  const { value: info, error } = useLoaded(() => api<ServerInfo>("info"), []);
  const [upload, setUpload] = useState<Upload>();
  const [form, change] = useForm("cases", BLANK);
  const open = (upload?: Upload): void => {
    const { label, columns } = upload?.preview ?? {};
    if (label && !columns?.some((column) => form.labels.includes(column))) change({ labels: [...form.labels, label] });
    setUpload(upload);
  };
  if (!info) return <Pending error={error} />;
  return (
    <>
      <Heading title={t("page-your-own-cases")} lead={t("page-cases-lead")} />
      <FilePicker maxBytes={info.max_upload_bytes} onUpload={open} />
      {upload && <CasesForm key={upload.id} upload={upload} info={info} form={form} change={change} />}
    </>
  );
}

type CasesFormProps = { upload: Upload; info: ServerInfo; form: Form; change(part: Partial<Form>): void };

function CasesForm({ upload, info, form, change }: CasesFormProps): VNode {
  const { id, preview, reading } = upload;
  const { players, options, isOpen, parts } = form;
  // Logged requests carry their own labels and inputs.
  const columns = preview.is_logged ? [] : preview.columns;
  const labels = form.labels.filter((label) => columns.includes(label));
  const labelsKey = JSON.stringify(labels);
  const { value: usual } = useLoaded(
    async () => ({ labelsKey, sent: await usualInputs(upload, labels, isOpen) }),
    [labelsKey, isOpen],
  );
  const isChecked = usual?.labelsKey === labelsKey;
  const isUsual = (column: string): boolean =>
    isChecked && usual.sent.includes(column) && !form.unticked.includes(column);
  const inputs = columns.filter(
    (column) => !labels.includes(column) && (form.inputs.includes(column) || isUsual(column)),
  );
  const toggle = (kind: keyof ColumnChoice, column: string): void => {
    const wasTicked = { labels, inputs }[kind].includes(column);
    const withColumn = (names: string[], isIn: boolean): string[] =>
      names.filter((name) => name !== column).concat(isIn ? [column] : []);
    change({ [kind]: withColumn(form[kind], !wasTicked) });
    if (kind === "inputs") change({ unticked: withColumn(form.unticked, wasTicked) });
  };
  const waitingFor = (): string | undefined => {
    if (preview.is_logged) return undefined;
    if (labels.length === 0) return t("page-needs-label");
    if (!isChecked) return t("page-loading");
    return inputs.length === 0 ? t("page-needs-input") : undefined;
  };
  const binding = bind(options, (options) => change({ options }));
  const { text, flag } = binding;
  const others = players.filter((player) => !["", "learned"].includes(player.trim()));
  const canLearn = !preview.is_chat && !(isOpen && labels.length > 0);
  const compared = parts.split(/[,、\s]+/).filter(Boolean);
  const tries_learned = form.hasLearned && canLearn;
  const body = {
    cases: { upload: id, labels: preview.is_chat ? compared : labels, inputs, tries_learned },
    players: tries_learned ? others : players,
    options: { ...options, ...reading, ...(preview.is_chat && { brief: "" }), open: isOpen ? labels.join("\n") : "" },
  };
  return (
    <div class="columns">
      <div class="stack">
        <ColumnPicker preview={preview} choice={{ labels, inputs }} onToggle={toggle} />
        <PlayerFields players={players} info={info} onChange={(players) => change({ players })}>
          {canLearn && (
            <Checkbox
              label={t("page-use-learned")}
              value={form.hasLearned}
              onChange={(hasLearned) => change({ hasLearned })}
            />
          )}
        </PlayerFields>
        <section class="panel stack">
          <h2>{t("page-conditions")}</h2>
          <div class="fields">
            <Text label={t("page-deadline")} hint={t("page-deadline-hint")} {...text("deadline")} />
            <Text label={t("page-number-of-cases")} hint={t("page-all")} {...text("limit")} />
            <Text label={t("page-rate")} {...text("rate")} />
            <Text label={t("page-spend-cap")} hint="5" {...text("max_cost")} />
            <Text label={t("page-call-cap")} {...text("max_calls")} />
            {preview.is_chat ? (
              <Text
                label={t("page-compared-parts")}
                hint="name, arguments.amount"
                value={parts}
                onChange={(parts) => change({ parts })}
              />
            ) : (
              <Text label={t("page-instructions")} {...text("brief")} />
            )}
          </div>
          {!preview.is_logged && (
            <Checkbox label={t("page-write-value")} value={isOpen} onChange={(isOpen) => change({ isOpen })} />
          )}
          <Checkbox label={t("page-until-decided")} {...flag("until_decided")} />
          <Checkbox label={t("page-keep-copies")} {...flag("keep_copies")} />
          <ObjectiveFields binding={binding} />
        </section>
      </div>
      <EstimatePanel body={body} waitingFor={waitingFor()} />
    </div>
  );
}

/** Asks the server which column it would send unasked. If it would refuse the file, that is shown once one is ticked. */
async function usualInputs({ id, reading }: Upload, labels: string[], isOpen: boolean): Promise<string[]> {
  if (labels.length === 0) return [];
  const request = {
    cases: { upload: id, labels },
    players: ["random"],
    options: { ...reading, open: isOpen ? labels.join("\n") : "" },
  };
  const estimate = await api<EstimateReply>("estimate", request).catch(() => undefined);
  return estimate?.cases?.sent ?? [];
}
