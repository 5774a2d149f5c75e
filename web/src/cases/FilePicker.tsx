import type { VNode } from "preact";
import type { UploadReply } from "../generated/server";
import { upload } from "../server/api";
import { dropTarget, FileButton } from "../ui/fields";
import { t } from "../ui/i18n";
import { useAction } from "../ui/loading";
import { Problem } from "../ui/parts";

const MEBIBYTE = 1 << 20;

type Props = { name?: string; maxBytes: number; onUpload(reply?: UploadReply): void };

/** Uploads a file that is chosen or dropped. */
export function FilePicker({ name, maxBytes, onUpload }: Props): VNode {
  const action = useAction();
  const size = maxBytes / MEBIBYTE;
  const send = (file: File): void => {
    if (action.busy) return;
    // The last file is forgotten first, so that it cannot be run in place of one that was refused.
    onUpload(undefined);
    action.run(async () => {
      if (file.size > maxBytes) {
        throw new Error(t("page-file-too-big", { name: file.name, size }));
      }
      onUpload(await upload<UploadReply>(`uploads?name=${encodeURIComponent(file.name)}`, file));
    });
  };
  return (
    <section class="panel stack drop" aria-label={t("page-file")} {...dropTarget(send)}>
      <div class="row">
        <FileButton label={t("page-choose-file")} isPrimary={!name} onFile={send} />
        <span role="status">{action.busy ? t("page-loading") : (name ?? t("page-or-drop-one-here"))}</span>
      </div>
      <p class="quiet">{t("page-file-formats", { size })}</p>
      <Problem>{action.error}</Problem>
    </section>
  );
}
