// What the page shows differently for each kind of task or experiment. sections.ts chooses among them.
import type { ComponentType } from "preact";
import type { CaseSource } from "../cases/source";
import type { EstimateReply, MatchPage, MatchView, Report, ReportView } from "../generated/server";
import type { Binding } from "../ui/fields";
import type { Phrase } from "../ui/i18n";
import type { Fact } from "../ui/parts";

/** Where a run's results come from: the server, or a saved report. */
export type RunSource = {
  address(id: number): string;
  matches(offset: number, limit: number): Promise<MatchPage>;
  cases: CaseSource;
  /** How many results a served run has. Lists are loaded again when it changes. */
  done?: number;
  /** How many cases a saved report holds. */
  savedCases?: number;
};

export type ResultsProps = { source: RunSource; dossier: ReportView; query: URLSearchParams };
export type StoredProps = { viewing: MatchView; query: URLSearchParams };

export type Section = {
  /** Names one result by its `id`. */
  result: Phrase;
  /** What a run's progress counts. */
  results: Phrase;
  /** Offers `count` more of what the run is made of. */
  more: Phrase;
  /** Says what adding a player does. */
  newcomer: Phrase;
  /** The option that gives a run's length, and the most that it can be. */
  length(report: Report): [option: "seeds" | "limit", most: number];
  size(estimate: EstimateReply): Fact;
  /** Whether the estimate's text is worth showing even if the run makes no call. */
  explainsEstimate?: boolean;
  /** Whether going on with the run would start a program, which the page may not do. */
  needsProgram?: boolean;
  canBeWatched: boolean;
  hasVideo: boolean;
  /** Whether a complete run could still be resumed. */
  canGoFurther?(report: Report): boolean;
  ResumeFields?: ComponentType<{ report: Report; binding: Binding }>;
  /** Goes beside the run's heading. */
  Shortcut?: ComponentType;
  Results: ComponentType<ResultsProps>;
  Stored: ComponentType<StoredProps>;
};
