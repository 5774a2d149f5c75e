import { recall, remember } from "../ui/stored";

/** For each of the engine's happenings: a wave, the seconds that a note lasts, and the notes in Hz. */
const SOUNDS: Record<string, [OscillatorType, number, ...number[]]> = {
  hit: ["sine", 0.08, 520],
  smash: ["sawtooth", 0.1, 300],
  wall: ["triangle", 0.05, 200],
  goal: ["triangle", 0.11, 392, 494, 587, 784],
  count: ["sine", 0.12, 830],
  jump: ["sine", 0.04, 330, 440],
  coin: ["sine", 0.05, 988, 1319],
  stomp: ["square", 0.05, 196, 147],
  cleared: ["triangle", 0.11, 523, 659, 784, 1047],
  lost: ["triangle", 0.13, 294, 233, 175],
  line: ["sine", 0.05, 660],
  tetris: ["triangle", 0.06, 523, 784, 1047],
};

let context: AudioContext | undefined;
const lastPlayed = new Map<string, number>();

export let muted = recall("muted", false);

export function toggleMute(): void {
  muted = !muted;
  remember("muted", muted);
}

export function sound(name: string): void {
  const recipe = SOUNDS[name];
  // A browser keeps a page silent until it has been touched.
  if (!recipe || muted || !navigator.userActivation?.hasBeenActive) return;
  context ??= new AudioContext();
  const now = context.currentTime;
  const [type, length, ...notes] = recipe;
  if (now - (lastPlayed.get(name) ?? -1) < length * notes.length) return;
  lastPlayed.set(name, now);
  for (const [index, frequency] of notes.entries()) {
    const [tone, volume] = [new OscillatorNode(context, { type, frequency }), new GainNode(context)];
    const start = now + index * length;
    volume.gain.setValueAtTime(0.08, start).exponentialRampToValueAtTime(0.001, start + 1.8 * length);
    tone.connect(volume).connect(context.destination);
    tone.start(start);
    tone.stop(start + 1.8 * length);
  }
}
