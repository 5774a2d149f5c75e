import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { CaseAnswer, CaseRow, MatchLog } from "../generated/server";
import { CallList } from "../report/CallList";
import { failureText, millis, percent, t } from "../ui/i18n";
import { useLoaded } from "../ui/loading";
import { Button, Pending } from "../ui/parts";
import { type CaseSource, columnsOf } from "./source";

/** Shows one case with its models' answers. A control's answer appears only if it is the chosen `player`. */
export function CaseCard({ row, player, source }: { row: CaseRow; player: string; source: CaseSource }): VNode {
  const isAgreement = Object.keys(row.reference).length > 0;
  const hasLabel = Object.keys(row.labels).length > 0;
  const answers = row.answers.filter((answer) => answer.role !== "control" || answer.player === player);
  return (
    <article class="case">
      <div>
        <CaseText state={row.state} />
        <p class="quiet">
          {t("page-line-number", { line: row.line })}
          {hasLabel && (
            <>
              {" "}
              · {t("page-label")}: <b>{optionsText(row.labels)}</b>
            </>
          )}
          {isAgreement && (
            <>
              {" "}
              · {t("page-reference")}: <b>{optionsText(row.reference)}</b>
            </>
          )}
        </p>
      </div>
      <ul>
        {answers.map((answer) => (
          <Answer key={answer.match} answer={answer} isAgreement={isAgreement || !hasLabel} loadLog={source.log} />
        ))}
      </ul>
    </article>
  );
}

export function CaseText({ state }: { state: CaseRow["state"] }): VNode {
  const columns = columnsOf(state).filter(([, text]) => text);
  return (
    <>
      {columns.map(([name, text]) => (
        <p key={name} class="case-text">
          {columns.length > 1 && <span class="quiet">{name}: </span>}
          {text}
        </p>
      ))}
    </>
  );
}

/** Names the questions only if there are several. */
function optionsText(options: CaseRow["labels"]): string {
  const columns = columnsOf(options);
  return columns.map(([question, option]) => (columns.length > 1 ? `${question}: ${option}` : option)).join(", ");
}

type AnswerProps = { answer: CaseAnswer; isAgreement: boolean; loadLog: CaseSource["log"] };

function Answer({ answer, isAgreement, loadLog }: AnswerProps): VNode {
  const [isOpen, setOpen] = useState(false);
  const { failure, confidence } = answer;
  const mark = markOf(answer);
  const lateMark = answer.is_right ? "right" : "wrong";
  return (
    <li class="answer">
      <span class={`chip ${mark}`}>{t(isAgreement && !failure ? "page-agreement-mark" : "page-mark", { mark })}</span>
      <span>
        <span class="quiet">{answer.player}</span> <b>{optionsText(answer.answer)}</b>
        {failure && mark === "failed" && failureText(failure)}
        {mark === "late" && (
          <>
            {" "}
            <span class={`chip ${lateMark}`}>
              {t(isAgreement ? "page-agreement-mark" : "page-mark", { mark: lateMark })}
            </span>
          </>
        )}
      </span>
      <span class="quiet">
        {millis(answer.latency_ms)}
        {confidence !== null && ` · ${t("page-confidence", { share: percent(confidence) })}`}
      </span>
      {loadLog && (
        <Button
          label={t("page-request-and-reply")}
          class="link"
          aria-expanded={isOpen}
          onClick={() => setOpen(!isOpen)}
        />
      )}
      {loadLog && isOpen && <AnswerCalls load={() => loadLog(answer.match)} />}
    </li>
  );
}

function markOf({ failure, is_right }: CaseAnswer): "right" | "wrong" | "late" | "failed" {
  if (failure) return failure === "late" ? "late" : "failed";
  return is_right ? "right" : "wrong";
}

function AnswerCalls({ load }: { load(): Promise<MatchLog> }): VNode {
  const { value: log, error } = useLoaded(load, []);
  return (
    <div class="calls">
      {log ? <CallList calls={log.decisions.flatMap(({ calls }) => calls)} /> : <Pending error={error} />}
    </div>
  );
}
