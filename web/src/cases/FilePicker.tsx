import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { UploadReply } from "../generated/server";
import { upload } from "../server/api";
import { bind, dropTarget, FileButton, Select, Text } from "../ui/fields";
import { t } from "../ui/i18n";
import { useSettled } from "../ui/loading";
import { messageOf, Problem } from "../ui/parts";
import { useForm } from "../ui/stored";

const MEBIBYTE = 1 << 20;
const ENCODINGS = ["Shift_JIS", "EUC-JP", "Windows-1252", "GBK", "Big5", "EUC-KR", "Windows-1251", "UTF-16LE"];

/** A file that the server has read, with the options that say how. */
export type Upload = UploadReply & { reading: Record<string, string> };
type Chosen = { file?: File; reading: Record<string, string>; sheets: string[] };

/** It outlives the view, so that leaving it to enter a key does not lose the file. */
let lastChosen: Chosen = { reading: {}, sheets: [] };

/** Uploads a file that is chosen or dropped, and again whenever the way to read it changes. */
export function FilePicker({ maxBytes, onUpload }: { maxBytes: number; onUpload(upload?: Upload): void }): VNode {
  const [chosen, setChosen] = useState(lastChosen);
  lastChosen = chosen;
  const { file, reading, sheets } = chosen;
  const [outcome, setOutcome] = useState<{ error?: string | null }>();
  const [last, remember] = useForm("reading", { name: "", reading: {} });
  const size = maxBytes / MEBIBYTE;
  const columns = useSettled(reading.columns ?? "");
  const latest = useRef(0);
  useEffect(() => {
    if (!file) return;
    const turn = ++latest.current;
    // The last file is forgotten first, so that it cannot be run in place of one that was refused.
    onUpload(undefined);
    setOutcome(undefined);
    const send = async (): Promise<UploadReply> => {
      if (file.size > maxBytes) throw new Error(t("page-file-too-big", { name: file.name, size }));
      return upload(`uploads?${new URLSearchParams({ name: file.name, ...reading })}`, file);
    };
    const show = (reply: UploadReply): void => {
      const { sheets, problem, columns } = reply.preview;
      setChosen((chosen) => ({ ...chosen, sheets }));
      setOutcome({ error: problem ?? (columns.length === 0 ? t("page-file-empty") : null) });
      if (!problem && columns.length > 0) onUpload({ ...reply, reading });
    };
    send().then(
      (reply) => turn === latest.current && show(reply),
      (error) => turn === latest.current && setOutcome({ error: messageOf(error) }),
    );
  }, [file, reading.sheet, reading.encoding, columns]);

  // A file that is chosen again has been corrected, and is read in the same way.
  const choose = (next: File): void =>
    setChosen({
      file: next,
      reading: next.name === last.name ? last.reading : {},
      sheets: next.name === file?.name ? sheets : [],
    });
  const { text } = bind(reading, (reading) => {
    setChosen({ ...chosen, reading });
    remember({ name: file?.name, reading });
  });
  const choices = (usual: string, names: string[]): [string, string][] => [
    ["", usual],
    ...names.map((name): [string, string] => [name, name]),
  ];
  return (
    <section class="panel stack drop" aria-label={t("page-file")} {...dropTarget(choose)}>
      <div class="row">
        <FileButton label={t("page-choose-file")} isPrimary={!file} onFile={choose} />
        <span role="status">{file && !outcome ? t("page-loading") : (file?.name ?? t("page-or-drop-one-here"))}</span>
      </div>
      {file ? (
        <div class="fields">
          {sheets.length > 0 ? (
            <Select label={t("page-sheet")} options={choices(t("page-sheet-with-label"), sheets)} {...text("sheet")} />
          ) : (
            <Select label={t("page-encoding")} options={choices("UTF-8", ENCODINGS)} {...text("encoding")} />
          )}
          <Text label={t("page-column-names")} hint={t("page-column-names-hint")} {...text("columns")} />
        </div>
      ) : (
        <p class="quiet">{t("page-file-formats", { size })}</p>
      )}
      <Problem>{outcome?.error}</Problem>
    </section>
  );
}
