import type { VNode } from "preact";
import type { UploadReply } from "../generated/server";
import { upload } from "../server/api";
import { t } from "../ui/i18n";
import { useAction } from "../ui/loading";
import { Problem } from "../ui/parts";

const MEBIBYTE = 1 << 20;

type Props = { name?: string; maxBytes: number; onUpload(reply?: UploadReply): void };

/** Uploads a file that is chosen or dropped. */
export function FilePicker({ name, maxBytes, onUpload }: Props): VNode {
  const action = useAction();
  const size = maxBytes / MEBIBYTE;
  const send = (file?: File): void => {
    if (!file || action.busy) return;
    // The last file is forgotten first, so that it cannot be run in place of one that was refused.
    onUpload(undefined);
    action.run(async () => {
      if (file.size > maxBytes) {
        throw new Error(t("{name} is over {size} MiB. Give it to `shotclock run`.", { name: file.name, size }));
      }
      onUpload(await upload<UploadReply>(`uploads?name=${encodeURIComponent(file.name)}`, file));
    });
  };
  return (
    <section
      class="panel stack drop"
      aria-label={t("File")}
      onDragOver={(event) => event.preventDefault()}
      onDrop={(event) => {
        event.preventDefault();
        send(event.dataTransfer?.files[0]);
      }}
    >
      <div class="row">
        <label class={name ? "button" : "button primary"}>
          {t("Choose a file")}
          <input
            type="file"
            class="unseen"
            onChange={({ currentTarget: input }) => {
              send(input.files?.[0]);
              // Otherwise the same file could not be chosen again once it has been corrected.
              input.value = "";
            }}
          />
        </label>
        <span role="status">{action.busy ? t("Loading…") : (name ?? t("or drop one here"))}</span>
      </div>
      <p class="quiet">
        {t(
          "CSV, TSV, JSONL or Excel, with one case a row, up to {size} MiB. The upload stays in the server's memory.",
          {
            size,
          },
        )}
      </p>
      <Problem>{action.error}</Problem>
    </section>
  );
}
