import { render } from "preact";
import { App } from "./App";
import type { EmbeddedRun } from "./generated/server";
import { token } from "./server/api";
import { openIn } from "./ui/i18n";
import "./style/controls.css";
import "./style/base.css";
import "./style/player-panel.css";
import "./style/stage.css";
import "./style/viewer.css";
import "./style/views.css";
import "./style/cases.css";
import "./style/episode.css";

const data = document.getElementById("shotclock-data")?.textContent;
const report: EmbeddedRun | undefined = data ? JSON.parse(data) : undefined;
if (report?.language) openIn(report.language);

// A canvas takes no notice of a font that loads after it has been painted.
await Promise.all([400, 700].map((weight) => document.fonts.load(`${weight} 1em Inter`)));
render(<App report={report} />, document.getElementById("app") as HTMLElement);

if (location.protocol !== "file:" && !token && !data) {
  // Without its companion file the page still works, but only online.
  navigator.serviceWorker?.register("shotclock-offline.js", { scope: location.pathname }).catch(() => {});
}
