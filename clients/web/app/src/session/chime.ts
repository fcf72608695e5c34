import { sound } from "./preferences";

let audio: AudioContext | undefined;

/** Call the user to a game, if they have turned sound on. */
export function chime(): void {
  if (sound.peek()) ring();
}

export function ring(): void {
  audio ??= new AudioContext();
  audio.resume().catch(() => {});
  for (const [index, frequency] of [587, 880].entries()) {
    const at = audio.currentTime + index * 0.12;
    const [tone, gain] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
    gain.gain.setValueAtTime(0.15, at).exponentialRampToValueAtTime(0.001, at + 0.5);
    tone.connect(gain).connect(audio.destination);
    tone.start(at);
    tone.stop(at + 0.5);
  }
}
