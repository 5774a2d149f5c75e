// The one viewer, for matches that are played in the page, matches that the server is playing, and replays.
import type { ComponentChildren, VNode } from "preact";
import { TouchPad, useKeys, useOwnClicks, usePointer } from "./controls";
import { LAYOUTS } from "./layouts";
import { PlaybackBar } from "./PlaybackBar";
import { type Playback, useRunning } from "./playback";

type Props = {
  playback: Playback;
  /** Goes above a seat's panel. */
  aside?(seat: number): ComponentChildren;
  /** Buttons that go with the controls once play is over. */
  ending?(): ComponentChildren;
  /** Goes below the viewer once play is over. */
  outcome?: ComponentChildren;
  onStep?(): void;
  onSpeed?(speed: number): void;
};

/** Shows a playback in the layout that its game declares. */
export function Viewer({ playback, aside, ending, outcome, onStep, onSpeed }: Props): VNode {
  useRunning(playback);
  const press = useKeys(playback);
  usePointer(playback);
  useOwnClicks(playback);
  const { layout, controls: kind } = playback.info;
  const isPlayed = playback.options.person !== undefined && !playback.over;
  const controls = (
    <>
      {playback.options.person !== undefined && kind === "run_and_jump" && (
        <TouchPad press={press} isOver={playback.over} />
      )}
      <div class="controls">
        <PlaybackBar playback={playback} onStep={onStep} onSpeed={onSpeed} />
        {playback.over && ending?.()}
      </div>
    </>
  );
  const Layout = LAYOUTS[layout];
  return (
    <>
      <div
        class={`viewer ${layout.replaceAll("_", "-")}`}
        data-tick={playback.tick}
        data-over={playback.over}
        data-steered={isPlayed && playback.isMoving && kind === "pointer"}
      >
        <Layout playback={playback} aside={aside} controls={controls} />
      </div>
      {playback.over && outcome}
    </>
  );
}
