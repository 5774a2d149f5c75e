// The view in which a person labels cases by keyboard.

import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Dispute, Disputes } from "../generated/server";
import { api, runPath } from "../server/api";
import { Checkbox } from "../ui/fields";
import { t } from "../ui/i18n";
import { Button, Heading, LinkButton, messageOf, once, Pending, Problem } from "../ui/parts";
import { link, updateQuery } from "../ui/route";
import { CaseText } from "./CaseCard";

/** The cases that have been fetched, how many there are in all, and whether each one so far was labelled or skipped. */
type Queue = Disputes & { wasLabelled: boolean[] };

export function Labelling({ name, query }: { name: string; query: URLSearchParams }): VNode {
  const all = query.get("all") === "1";
  return (
    <>
      <Heading title={t("page-label-cases")} lead={t("page-label-lead")}>
        <LinkButton label={t("page-back-to-run")} href={link(["runs", name])} />
      </Heading>
      <Checkbox label={t("page-label-all")} value={all} onChange={(all) => updateQuery({ all: Number(all) })} />
      <Cases key={String(all)} path={`${runPath(name)}/labels`} all={all} />
    </>
  );
}

function Cases({ path, all }: { path: string; all: boolean }): VNode {
  const [queue, setQueue] = useState<Queue>();
  const [error, setError] = useState("");
  const [other, setOther] = useState("");
  const isBusy = useRef(false);
  const otherField = useRef<HTMLInputElement>(null);

  /** A key that is pressed before the next case shows is ignored, since it would label a case unseen. */
  const change = async (step: () => Promise<Queue>): Promise<void> => {
    if (isBusy.current) return;
    isBusy.current = true;
    try {
      setQueue(await filled(await step(), path, all));
      setError("");
      setOther("");
      otherField.current?.blur();
    } catch (error) {
      setError(messageOf(error));
      isBusy.current = false;
    }
  };
  useEffect(() => void change(async () => ({ total: 1, cases: [], wasLabelled: [] })), []);

  const { cases = [], wasLabelled = [], total = 0 } = queue ?? {};
  const current: Dispute | undefined = cases[wasLabelled.length];
  const give = (label: string | null): void => {
    if (!current) return;
    change(async () => {
      if (label !== null) await api(path, { case: current.case, label });
      return { cases, total, wasLabelled: [...wasLabelled, label !== null] };
    });
  };
  const undo = (): void => {
    const last = cases[wasLabelled.length - 1];
    if (!last) return;
    change(async () => {
      if (wasLabelled.at(-1)) await api(path, { case: last.case, label: null });
      return { cases, total, wasLabelled: wasLabelled.slice(0, -1) };
    });
  };
  useLayoutEffect(() => {
    const press = (event: KeyboardEvent): void => {
      if (event.target === otherField.current || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
      // A Japanese input method gives full-width characters.
      const key = event.key.normalize("NFKC").toLowerCase();
      const answer = current?.answers[Number(key) - 1];
      const others: Record<string, () => void> = { s: () => give(null), u: undo, o: () => otherField.current?.focus() };
      const action = answer === undefined ? others[key] : () => give(answer);
      if (action) event.preventDefault();
      action?.();
    };
    isBusy.current = false;
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  }, [queue]);

  if (!queue) return <Pending error={error} />;
  const done = wasLabelled.filter(Boolean).length;
  return (
    <section class="panel stack labelling" aria-label={t("page-label-cases")}>
      <p class="quiet" role="status">
        {t("page-label-left", { done, left: total - wasLabelled.length })}
      </p>
      {current ? (
        <>
          <CaseText state={current.state} />
          {current.answers.map((answer, index) => (
            <button key={answer} type="button" onClick={once(() => give(answer))}>
              <kbd>{index + 1}</kbd> {answer}
            </button>
          ))}
          <form
            class="row"
            onSubmit={(event) => {
              event.preventDefault();
              if (other.trim()) give(other);
            }}
          >
            <label class="field">
              <span>{t("page-label-other")}</span>
              <input ref={otherField} value={other} onInput={(event) => setOther(event.currentTarget.value)} />
            </label>
            <button type="submit">{t("page-label-save")}</button>
          </form>
        </>
      ) : (
        <p>{t("page-label-done")}</p>
      )}
      <Problem>{error}</Problem>
      <div class="row">
        <Button label={t("page-label-skip")} disabled={!current} onClick={once(() => give(null))} />
        <Button label={t("page-label-undo")} disabled={wasLabelled.length === 0} onClick={once(undo)} />
      </div>
    </section>
  );
}

/** Fetches more cases once those at hand have run out. */
async function filled(queue: Queue, path: string, all: boolean): Promise<Queue> {
  const { cases, total, wasLabelled } = queue;
  if (wasLabelled.length < cases.length || cases.length >= total) return queue;
  const more = await api<Disputes>(`${path}?all=${all}&first=${(cases.at(-1)?.case ?? -1) + 1}`);
  return { wasLabelled, cases: [...cases, ...more.cases], total: cases.length + more.total };
}
