import { loadStored, saveStored } from "../ui/stored";

type Sound = { wave: OscillatorType; noteSeconds: number; notesHz: number[] };

/** By the names of the engine's happenings. */
const SOUNDS: Record<string, Sound> = {
  hit: { wave: "sine", noteSeconds: 0.08, notesHz: [520] },
  smash: { wave: "sawtooth", noteSeconds: 0.1, notesHz: [300] },
  wall: { wave: "triangle", noteSeconds: 0.05, notesHz: [200] },
  goal: { wave: "triangle", noteSeconds: 0.11, notesHz: [392, 494, 587, 784] },
  count: { wave: "sine", noteSeconds: 0.12, notesHz: [830] },
  jump: { wave: "sine", noteSeconds: 0.04, notesHz: [330, 440] },
  coin: { wave: "sine", noteSeconds: 0.05, notesHz: [988, 1319] },
  stomp: { wave: "square", noteSeconds: 0.05, notesHz: [196, 147] },
  cleared: { wave: "triangle", noteSeconds: 0.11, notesHz: [523, 659, 784, 1047] },
  lost: { wave: "triangle", noteSeconds: 0.13, notesHz: [294, 233, 175] },
  line: { wave: "sine", noteSeconds: 0.05, notesHz: [660] },
  tetris: { wave: "triangle", noteSeconds: 0.06, notesHz: [523, 784, 1047] },
};

let context: AudioContext | undefined;
const lastPlayed = new Map<string, number>();

export let muted = loadStored("muted", false);

/** Turns sound off or on, and remembers the choice. */
export function toggleMute(): void {
  muted = !muted;
  saveStored("muted", muted);
}

/** Plays the sound of this name, unless it is already playing. */
export function sound(name: string): void {
  const recipe = SOUNDS[name];
  // A browser keeps a page silent until it has been touched.
  if (!recipe || muted || !navigator.userActivation?.hasBeenActive) return;
  context ??= new AudioContext();
  const now = context.currentTime;
  const { wave: type, noteSeconds: length, notesHz: notes } = recipe;
  if (now - (lastPlayed.get(name) ?? -1) < length * notes.length) return;
  lastPlayed.set(name, now);
  for (const [index, frequency] of notes.entries()) {
    const tone = new OscillatorNode(context, { type, frequency });
    const volume = new GainNode(context);
    const start = now + index * length;
    volume.gain.setValueAtTime(0.08, start).exponentialRampToValueAtTime(0.001, start + 1.8 * length);
    tone.connect(volume).connect(context.destination);
    tone.start(start);
    tone.stop(start + 1.8 * length);
  }
}
