import type { VNode } from "preact";
import type { ReportView } from "../generated/server";
import { t } from "../ui/i18n";
import { Button, Picture, savePicture } from "../ui/parts";
import { useStored } from "../ui/stored";

/** Shows a report's charts, on the page's own background or on white. */
export function Charts({ dossier, from = 0, to }: { dossier: ReportView; from?: number; to?: number }): VNode | null {
  const charts = dossier.charts.slice(from, to);
  const { light_charts, narrow_charts, light_narrow_charts } = dossier;
  const { value, change } = useStored("charts", { isLight: false });
  if (charts.length === 0) return null;
  return (
    <>
      {from === 0 && (
        <div class="row">
          <Button
            label={t("page-light-charts")}
            aria-pressed={value.isLight}
            onClick={() => change({ isLight: !value.isLight })}
          />
        </div>
      )}
      <div class="charts">
        {charts.map(({ id, caption, scene: dark }, index) => {
          const scene = (value.isLight && light_charts[from + index]) || dark;
          // The style shows whichever of the two fits the screen.
          const narrow = (value.isLight ? light_narrow_charts : narrow_charts)[from + index];
          return (
            <figure key={id} class="panel">
              <Picture scene={scene} label={caption} />
              {narrow && <Picture scene={narrow} label={caption} />}
              <figcaption>
                {caption}{" "}
                <Button label={t("page-save-image")} class="link" onClick={() => savePicture(scene, `${id}.png`)} />
              </figcaption>
            </figure>
          );
        })}
      </div>
    </>
  );
}
