import { byId } from '../page.ts';
import type { Game } from './rules.ts';

const BEST = 'rigstage-flappy-best';
const TITLES = { ready: 'Get ready', flying: '', paused: 'Paused', over: 'Game over' };
const ACTIONS = { ready: 'flap', flying: '', paused: 'fly on', over: 'play again' };

let best = 0;

/** Shows the score and what to do next, and keeps the best score for the next visit. */
export function showScore({ phase, score }: Game): void {
  best = Math.max(best, score);
  try {
    best = Math.max(best, Number(localStorage.getItem(BEST)) || 0);
    localStorage.setItem(BEST, String(best));
  } catch {
    // The browser blocks its storage, so the best score lasts until the page closes.
  }
  const isFlying = phase === 'flying';
  byId('score').textContent = String(score);
  byId('title').textContent = TITLES[phase];
  byId('result').textContent = isFlying ? '' : `Score ${score} · Best ${best}`;
  byId('hint').textContent = isFlying ? '' : `Space, click or tap to ${ACTIONS[phase]}`;
}
