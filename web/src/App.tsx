import type { VNode } from "preact";
import { useEffect, useErrorBoundary, useState } from "preact/hooks";
import { Labelling } from "./cases/Labelling";
import { NewCases } from "./cases/NewCases";
import { Dash } from "./games/Dash";
import { Hockey } from "./games/Hockey";
import { Home } from "./games/Home";
import { Tetris } from "./games/Tetris";
import type { EmbeddedRun } from "./generated/server";
import { Report } from "./report/Report";
import { token } from "./server/api";
import { Match } from "./server/Match";
import { Models } from "./server/Models";
import { NewRun } from "./server/NewRun";
import { Run } from "./server/Run";
import { Runs } from "./server/Runs";
import { language, type Phrase, setLanguage, t } from "./ui/i18n";
import { Icon } from "./ui/icons";
import { Button, messageOf, NotFound, Problem } from "./ui/parts";
import { type Route, useRoute } from "./ui/route";

type NavLink = { path: string; label: Phrase };

const GAME_LINKS: NavLink[] = [
  { path: "hockey", label: "page-air-hockey" },
  { path: "tetris", label: "page-tetris" },
  { path: "dash", label: "page-dash" },
];

const SERVER_LINKS: NavLink[] = [
  { path: "cases", label: "page-cases" },
  { path: "runs", label: "page-runs" },
  { path: "models", label: "page-models" },
];

/** Shows the whole page: a saved report if there is one, and otherwise the arena. */
export function App({ report }: { report?: EmbeddedRun }): VNode {
  const route = useRoute();
  const [, redraw] = useState(language);
  const [error, recover] = useErrorBoundary();
  const place = route.path.join("/");
  useEffect(() => {
    document.documentElement.lang = language;
  }, [language]);
  useEffect(() => {
    recover();
    scrollTo(0, 0);
  }, [place]);
  const switchLanguage = (): void => {
    setLanguage(language === "ja" ? "en" : "ja");
    redraw(language);
  };
  const section = route.path[0] === "new" ? "runs" : route.path[0];
  return (
    <>
      <header class="top">
        <a class="brand" href="#/">
          <Icon name="logo" /> Shotclock
        </a>
        <nav>
          {!report &&
            [...GAME_LINKS, ...(token ? SERVER_LINKS : [])].map(({ path, label }) => (
              <a key={path} href={`#/${path}`} aria-current={path === section ? "page" : undefined}>
                {t(label)}
              </a>
            ))}
        </nav>
        <Button
          label={language === "ja" ? "English" : "日本語"}
          class="link"
          lang={language === "ja" ? "en" : "ja"}
          onClick={switchLanguage}
        />
      </header>
      <main key={place}>
        {error ? <Problem>{messageOf(error)}</Problem> : report ? <Report data={report} route={route} /> : view(route)}
      </main>
    </>
  );
}

function view({ path: [section, name, part, id], query }: Route): VNode {
  if (!section) return <Home />;
  if (section === "hockey") return <Hockey query={query} />;
  if (section === "tetris") return <Tetris />;
  if (section === "dash") return <Dash query={query} />;
  if (token && section === "models") return <Models />;
  if (token && section === "cases") return <NewCases />;
  if (token && section === "new") return <NewRun query={query} />;
  if (!token || section !== "runs") return <NotFound />;
  if (!name) return <Runs />;
  if (part === "label") return <Labelling name={name} query={query} />;
  if (part && (part !== "matches" || !/^\d{1,15}$/.test(id ?? ""))) return <NotFound />;
  return id ? <Match name={name} id={Number(id)} query={query} /> : <Run name={name} query={query} />;
}
