import type { VNode } from "preact";
import { CASES } from "../cases/section";
import { Episode } from "../episode/Episode";
import { t } from "../ui/i18n";
import { DRILL } from "./Drill";
import { MATCHES } from "./Matches";
import type { ResultsProps, Section } from "./section";

const SIMULATOR: Section = { ...MATCHES, Stored: Episode, needsProgram: true };

/** Finds the section for a report, an estimate or one stored result. */
export function sectionOf(shown: {
  cases?: unknown;
  drill?: unknown;
  simulated?: unknown;
  repeatable?: boolean;
}): Section {
  if (shown.cases) return CASES;
  if (shown.drill) return DRILL;
  return shown.simulated || shown.repeatable !== undefined ? SIMULATOR : MATCHES;
}

export function linkTo({ source, dossier }: ResultsProps, id: number): VNode {
  return <a href={source.address(id)}>{t(sectionOf(dossier.report).result, { id })}</a>;
}
