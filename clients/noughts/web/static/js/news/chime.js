/** A short, quiet sound for each kind of news, made with Web Audio. */

import { recall } from "../saved.js";

const [C5, E5, G5] = [523.25, 659.25, 783.99];
/** @type {Partial<Record<string, number[]>>} */
const TUNES = { start: [C5, E5, G5], offer: [E5, C5, G5], result: [G5, E5, C5] };
const USUAL_TUNE = [E5, G5];
const [VOLUME, STEP_S, FADE_S] = [0.12, 0.11, 0.6];

/** @type {AudioContext | null} */
let audio = null;
let resting = 0;

export function isSoundOn() {
  return recall("sound") !== "off";
}

/** Browsers let a page make sounds only if it began to during a click or a key press. */
export function prepareChime() {
  const prepare = () => {
    if (isSoundOn() && navigator.userActivation?.isActive) start();
  };
  addEventListener("click", prepare);
  addEventListener("keydown", prepare);
}

export function canChime() {
  return audio !== null && isSoundOn();
}

/** @param {string} kind */
export function chime(kind) {
  if (!isSoundOn()) return;
  if (navigator.userActivation?.isActive) start();
  if (!audio) return;
  const context = audio;
  const asked = performance.now();
  context.resume().then(
    () => {
      // A phone may hold a background tab's sound until it is opened, which is too late.
      if (performance.now() - asked > 5000) return restSoon();
      for (const [n, pitch] of (TUNES[kind] ?? USUAL_TUNE).entries()) {
        note(context, pitch, context.currentTime + 0.05 + n * STEP_S);
      }
      restSoon();
    },
    () => {}, // There is no sound device.
  );
}

function start() {
  if (audio || typeof AudioContext === "undefined") return;
  audio = new AudioContext();
  restSoon();
}

/** A context that is left running keeps the sound device, and the battery, at work. */
function restSoon() {
  clearTimeout(resting);
  resting = setTimeout(() => audio?.suspend().catch(() => {}), 2000);
}

/**
 * @param {AudioContext} context
 * @param {number} frequency
 * @param {number} at
 */
function note(context, frequency, at) {
  const tone = new OscillatorNode(context, { frequency });
  const loudness = new GainNode(context, { gain: 0 });
  loudness.gain.setValueAtTime(0, at);
  loudness.gain.linearRampToValueAtTime(VOLUME, at + 0.012);
  loudness.gain.exponentialRampToValueAtTime(0.0001, at + FADE_S);
  tone.connect(loudness).connect(context.destination);
  tone.start(at);
  tone.stop(at + FADE_S);
}
