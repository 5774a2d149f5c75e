// The one viewer, for matches that are played in the page, matches that the server is playing, and replays.
import type { ComponentChildren, VNode } from "preact";
import { TouchPad, useKeys } from "./controls";
import { LAYOUTS } from "./layouts";
import { PlaybackBar } from "./PlaybackBar";
import { type Playback, useRunning } from "./playback";

type Props = {
  playback: Playback;
  /** This is shown above a seat's panel. */
  aside?(seat: number): ComponentChildren;
  /** This is shown below the controls once play is over. */
  ending?(): ComponentChildren;
  onSpeed?(speed: number): void;
};

/** Shows a playback in the layout that its game declares. */
export function Viewer({ playback, aside, ending, onSpeed }: Props): VNode {
  useRunning(playback);
  const press = useKeys(playback);
  const hasPerson = playback.options.person !== undefined;
  const controls = (
    <>
      {hasPerson && playback.info.controls === "run_and_jump" && <TouchPad press={press} />}
      <PlaybackBar playback={playback} onSpeed={onSpeed} />
      {playback.over && ending?.()}
    </>
  );
  const Layout = LAYOUTS[playback.info.layout];
  return (
    <div class={hasPerson ? "viewer played" : "viewer"} data-tick={playback.tick} data-over={playback.over}>
      <Layout playback={playback} aside={aside} controls={controls} />
    </div>
  );
}
