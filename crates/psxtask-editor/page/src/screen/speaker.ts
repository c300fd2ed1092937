// Plays the game's sound as it arrives, and previews of files.

import { on } from "../connection";

const RATE = 44_100;
/** How far ahead of the speaker the sound is queued, in seconds: at least, and at most. */
const LEAD = 0.06;
const MAX_LEAD = 0.25;

let context: AudioContext | undefined;
let end = 0;
let preview: AudioBufferSourceNode | undefined;

/** A browser lets a page make sound only from a click or a key. */
export function wakeSpeaker(): AudioContext {
  context ??= new AudioContext({ sampleRate: RATE });
  context.resume();
  return context;
}

function start(speaker: AudioContext, buffer: AudioBuffer, time: number): AudioBufferSourceNode {
  const source = new AudioBufferSourceNode(speaker, { buffer });
  source.connect(speaker.destination);
  source.start(time);
  return source;
}

on("sound", (_, bytes) => {
  const samples = new Int16Array(bytes);
  if (!context || !samples.length || end > context.currentTime + MAX_LEAD) return;
  const buffer = context.createBuffer(2, samples.length / 2, RATE);
  for (const side of [0, 1]) {
    buffer.getChannelData(side).forEach((_, at, channel) => {
      channel[at] = (samples[2 * at + side] ?? 0) / 32_768;
    });
  }
  if (end < context.currentTime) end = context.currentTime + LEAD;
  start(context, buffer, end);
  end += buffer.duration;
});

/** Plays a sound's file, or stops the one that is playing. */
export async function playFile(bytes: ArrayBuffer): Promise<void> {
  if (preview) return preview.stop();
  const speaker = wakeSpeaker();
  preview = start(speaker, await speaker.decodeAudioData(bytes), 0);
  preview.onended = () => {
    preview = undefined;
  };
}
