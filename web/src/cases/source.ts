// Where the browser of cases gets them: from the server, or from a saved report.
import type { CaseAnswer, CaseOrder, CasePage, JsonValue, MatchLog, SavedCase, Shown } from "../generated/server";
import { api, runPath } from "../server/api";

/** Which cases to list. An empty string leaves out nothing. */
export type CaseFilter = { shown: Shown; order: CaseOrder } & Record<
  "player" | "label" | "answer" | "text" | "line" | "least" | "most",
  string
>;

export type CaseSource = {
  page(filter: CaseFilter, offset: number, limit: number): Promise<CasePage>;
  /** Loads an answer's requests and replies, which a saved report does not hold. */
  log?(match: number): Promise<MatchLog>;
};

/** Writes a value from a file as plain text. */
const plain = (value: JsonValue): string => (typeof value === "string" ? value : JSON.stringify(value));

/** Returns what the players saw as named columns. A state that is not an object has one column with no name. */
export function columnsOf(state: JsonValue): [name: string, text: string][] {
  const isObject = typeof state === "object" && state !== null && !Array.isArray(state);
  return isObject ? Object.entries(state).map(([name, value]) => [name, plain(value)]) : [["", plain(state)]];
}

export function servedCases(run: string, questions: string): CaseSource {
  return {
    page(filter, offset, limit) {
      const query = new URLSearchParams(Object.entries(filter).filter(([, value]) => value));
      return api(`${runPath(run)}/cases?offset=${offset}&limit=${limit}&${query}&${questions}`);
    },
    log: (match) => api(`${runPath(run)}/matches/${match}/log`),
  };
}

const hasPart = (answer: CaseAnswer["answer"], wanted: string): boolean =>
  Object.entries(answer).some(([question, part]) => part === wanted || `${question}.${part}` === wanted);

export function savedCases(saved: SavedCase[]): CaseSource {
  return {
    async page({ shown, player, label, answer, text, line, least, most, order }, offset, limit) {
      const isWanted = (row: SavedCase, given: CaseAnswer): boolean =>
        (player ? given.player === player : given.role !== "control") &&
        Boolean(row.shown_by_player[given.player]?.includes(shown)) &&
        (!answer || hasPart(given.answer, answer)) &&
        (!least || (given.confidence ?? -1) >= Number(least)) &&
        (!most || (given.confidence ?? 2) <= Number(most));
      const passes = (row: SavedCase): boolean =>
        Boolean((player ? row.shown_by_player[player] : row.shown)?.includes(shown)) &&
        (!line || row.line === Number(line)) &&
        (!label || hasPart(row.labels, label) || hasPart(row.reference, label)) &&
        (!(answer || least || most) || row.answers.some((given) => isWanted(row, given))) &&
        columnsOf(row.state)
          .map(([, value]) => value.toLowerCase())
          .join(" | ")
          .includes(text.toLowerCase());
      const sortKey = (row: SavedCase): number => {
        const wanted = row.answers.filter((given) => isWanted(row, given));
        const confidences = wanted.flatMap(({ confidence }) => confidence ?? []);
        return {
          run: 0,
          line: row.line,
          most_sure: -Math.max(-1, ...confidences),
          least_sure: Math.min(2, ...confidences),
        }[order];
      };
      const cases = saved.filter(passes).sort((a, b) => sortKey(a) - sortKey(b));
      return { total: cases.length, cases: cases.slice(offset, offset + limit) };
    },
  };
}
