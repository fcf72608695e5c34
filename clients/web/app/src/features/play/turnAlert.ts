import { useLayoutEffect } from "preact/hooks";
import { sound } from "../../session/preferences";
import { useTitle } from "../../ui/useTitle";

let audio: AudioContext | undefined;

export function chime(): void {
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

export function useTurnAlert(title: string, yours: boolean): void {
  useTitle(yours ? `● Your turn · ${title}` : title);
  useLayoutEffect(() => {
    if (yours && sound.value) chime();
  }, [yours]);
}
