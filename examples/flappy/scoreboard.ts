import { byId } from '../page.ts';
import type { Game } from './rules.ts';

const BEST = 'rigstage-flappy-best';
const TITLES = { ready: 'Get ready', flying: '', paused: 'Paused', over: 'Game over' };
const ACTIONS = { ready: 'flap', flying: '', paused: 'fly on', over: 'play again' };

/** Shows the score and what to do next, and keeps the best score for the next visit. */
export function showScore({ phase, score }: Game): void {
  const best = Math.max(Number(localStorage.getItem(BEST)) || 0, score);
  localStorage.setItem(BEST, String(best));
  const isFlying = phase === 'flying';
  byId('score').textContent = String(score);
  byId('title').textContent = TITLES[phase];
  byId('result').textContent = isFlying ? '' : `Score ${score} · Best ${best}`;
  byId('hint').textContent = isFlying ? '' : `Space, click or tap to ${ACTIONS[phase]}`;
}
