import { byId } from '../page.ts';

let audio: AudioContext | undefined;

/** A short tone that slides from one pitch to another, in hertz. */
export function chirp(from: number, to: number, seconds: number): void {
  if (!byId<HTMLInputElement>('sound').checked) return;
  audio ??= new AudioContext(); // Browsers allow it only after the first press.
  const [tone, volume] = [new OscillatorNode(audio, { type: 'triangle' }), new GainNode(audio)];
  const [start, end] = [audio.currentTime, audio.currentTime + seconds];
  tone.frequency.setValueAtTime(from, start).exponentialRampToValueAtTime(to, end);
  volume.gain.setValueAtTime(0.12, start).linearRampToValueAtTime(0, end);
  tone.connect(volume).connect(audio.destination);
  tone.start(start);
  tone.stop(end);
}
