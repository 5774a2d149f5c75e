import type { VNode } from "preact";
import { paint } from "../engine/paint";
import type { Scene } from "../generated/engine";
import type { ReportView } from "../generated/server";
import { t } from "../ui/i18n";
import { download, Picture } from "../ui/parts";
import { useStored } from "../ui/stored";

/** A saved chart has this many pixels to each px, as those of `report --markdown` do. */
const SAVED_SCALE = 2;

/** Shows a report's charts, on the page's own background or on white. */
export function Charts({ dossier }: { dossier: ReportView }): VNode | null {
  const { charts, light_charts, narrow_charts, light_narrow_charts } = dossier;
  const { value, change } = useStored("charts", { isLight: false });
  if (charts.length === 0) return null;
  return (
    <>
      <div class="row">
        <button type="button" aria-pressed={value.isLight} onClick={() => change({ isLight: !value.isLight })}>
          {t("Light charts")}
        </button>
      </div>
      <div class="charts">
        {charts.map(({ id, caption, scene: dark }, index) => {
          const scene = (value.isLight && light_charts[index]) || dark;
          // The style shows whichever of the two fits the screen.
          const narrow = (value.isLight ? light_narrow_charts : narrow_charts)[index];
          return (
            <figure key={id} class="panel">
              <Picture scene={scene} label={caption} />
              {narrow && <Picture scene={narrow} label={caption} />}
              <figcaption>
                {caption}{" "}
                <button type="button" class="link" onClick={() => save(scene, `${id}.png`)}>
                  {t("Save as an image")}
                </button>
              </figcaption>
            </figure>
          );
        })}
      </div>
    </>
  );
}

function save(scene: Scene, name: string): void {
  const canvas = document.createElement("canvas");
  paint(canvas, scene, SAVED_SCALE * scene.width);
  canvas.toBlob((blob) => blob && download(blob, name));
}
