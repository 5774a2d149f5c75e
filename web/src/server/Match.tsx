import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { MatchView, RunStatus, ServerInfo } from "../generated/server";
import { sectionOf } from "../report/sections";
import { language, t } from "../ui/i18n";
import { useAction, useLoaded } from "../ui/loading";
import { Button, download, Heading, LinkButton, once, Pending, Problem } from "../ui/parts";
import { link } from "../ui/route";
import type { Playback } from "../viewer/playback";
import { Viewer } from "../viewer/Viewer";
import { api, file, runPath } from "./api";
import { watch } from "./watch";

const opened = new Set<string>();

/** Says whether this page has shown a match. */
export const hasBeenOpened = (name: string, id: number): boolean => opened.has(`${id} ${name}`);

/** Shows one match of a run: as it is played, or as a replay once it is stored. */
export function Match({ name, id, query }: { name: string; id: number; query: URLSearchParams }): VNode {
  opened.add(`${id} ${name}`);
  const run = runPath(name);
  const [loadCount, setLoadCount] = useState(0);
  const path = `${run}/matches/${id}`;
  const { value, error } = useLoaded(async () => {
    const { playing, running } = await api<RunStatus>(`${run}/status`);
    return {
      loadCount,
      running,
      playing: playing.find((match) => match.id === id),
      viewing: await api<MatchView>(path),
    };
  }, [loadCount]);
  const isWaiting = value?.running && !value.playing && !value.viewing.replay && !value.viewing.log?.end;
  useEffect(() => {
    const timer = isWaiting ? setTimeout(setLoadCount, 1000, loadCount + 1) : undefined;
    return () => clearTimeout(timer);
  }, [value]);
  const { value: info } = useLoaded(() => api<ServerInfo>("info"), []);
  const video = useAction();
  const saveVideo = (): void => video.run(async () => download(await file(`${path}/video`), `match-${id}.mp4`));
  const offer = info?.video === false ? t("page-video-needs-ffmpeg") : t("page-download-video");
  const { result, hasVideo, Stored } = sectionOf(value?.viewing ?? {});

  return (
    <>
      <Heading title={t(result, { id })} lead={value?.viewing.title[language]}>
        {value?.viewing.replay && hasVideo && (
          <Button
            label={video.busy ? t("page-making-video") : offer}
            disabled={!info?.video || video.busy}
            onClick={once(saveVideo)}
          />
        )}
        <LinkButton label={t("page-back-to-run")} href={link(["runs", name])} />
      </Heading>
      <Problem>{video.error}</Problem>
      {!value || error ? (
        <Pending error={error} />
      ) : isWaiting ? (
        <p class="empty">{t("page-waiting")}</p>
      ) : value.playing && !value.viewing.replay ? (
        <InPlay
          name={name}
          path={path}
          key={value.loadCount}
          person={value.playing.person ?? undefined}
          onDone={() => setLoadCount(loadCount + 1)}
        />
      ) : (
        <Stored viewing={value.viewing} query={query} />
      )}
    </>
  );
}

type InPlayProps = { name: string; path: string; person?: number; onDone(): void };

function InPlay({ name, path, person, onDone }: InPlayProps): VNode {
  const [playback, setPlayback] = useState<Playback>();
  const [isClosed, setClosed] = useState(false);
  useEffect(() => watch(path, person, { onPlayback: setPlayback, onClose: () => setClosed(true) }), []);
  // Only a match that has been stored is known to have reached its end.
  const { value: status, error } = useLoaded(() => api<RunStatus>(`${runPath(name)}/status`), [isClosed], 1000);
  // It is stored a little after its socket closes, and after the status has counted it.
  const [isStored, setStored] = useState(false);
  const checkStored = async (): Promise<void> => {
    if (isClosed && !isStored) setStored(!!(await api<MatchView>(path)).replay);
  };
  useLoaded(checkStored, [isClosed, isStored], 1000);
  useEffect(() => {
    if (isStored && playback) playback.receive({ events: [], tick: playback.known, over: true });
    else if (isStored) onDone();
  }, [isStored]);
  const next = status?.playing.find((match) => match.person !== null && !path.endsWith(`/${match.id}`));
  const ending = (): VNode => (
    <div class="row ending">
      {person !== undefined && next && (
        <LinkButton label={t("page-next-match")} href={link(["runs", name, "matches", next.id])} isPrimary />
      )}
      <Button label={t("page-watch-replay")} onClick={once(onDone)} />
    </div>
  );
  const isStopped = isClosed && !isStored && status?.running === false && status.stopped;
  return (
    <>
      <Problem>{error || (isStopped ? t("page-stopped-because", { why: isStopped }) : status?.trouble)}</Problem>
      {status?.advice.map((advice) => (
        <p key={advice} class="advice" role="status">
          {advice}
        </p>
      ))}
      {playback ? <Viewer playback={playback} ending={ending} /> : <Pending />}
    </>
  );
}
