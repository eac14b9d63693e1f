/** An SVG picture, and its size in pixels. */
export interface Drawing {
  readonly width: number;
  readonly height: number;
  readonly shapes: string;
}

const repeat = (count: number, shape: (i: number) => string): string =>
  Array.from({ length: count }, (_, i) => shape(i)).join('');

/** From 0 to 1: irregular, but the same on every run. */
const scatter = (i: number): number => Math.abs(Math.sin(i * 12.9898 + 1) * 437.585) % 1;

const box = (x: number, y: number, width: number, height: number, fill: string): string =>
  `<rect x="${x}" y="${y}" width="${width}" height="${height}" fill="${fill}"/>`;

const disc = (x: number, y: number, radius: number, fill: string): string =>
  `<circle cx="${x}" cy="${y}" r="${radius}" fill="${fill}"/>`;

function sky(width: number, height: number, top: string, bottom: string): string {
  const stops = `<stop stop-color="${top}"/><stop offset="1" stop-color="${bottom}"/>`;
  return `<linearGradient id="sky" x2="0" y2="1">${stops}</linearGradient>${box(0, 0, width, height, 'url(#sky)')}`;
}

/** Its ends meet, so that a panorama of this width can repeat. */
function hills(width: number, level: number, rise: number, waves: number, fill: string): string {
  const ridge = repeat(201, (i) => {
    const angle = (2 * Math.PI * i) / 200;
    const y = level - rise * (Math.sin(waves * angle + level) + 0.45 * Math.sin((2 * waves + 1) * angle));
    return `${(width * i) / 200},${y} `;
  });
  return `<polygon points="0,2000 ${ridge} ${width},2000" fill="${fill}"/>`;
}

function cloud(x: number, y: number, size: number): string {
  const puffs = `<rect x="-70" y="-12" width="150" height="40" rx="20"/><circle cx="-18" cy="-12" r="30"/><circle cx="26" cy="-6" r="24"/>`;
  return `<g transform="translate(${x} ${y}) scale(${size})" fill="white" opacity="0.85">${puffs}</g>`;
}

function fir(x: number, y: number, size: number, fill: string): string {
  const tiers = repeat(3, (i) => `<path d="M0,${-90 + 22 * i} l${16 + 6 * i},40 h${-32 - 12 * i}z"/>`);
  return `<g transform="translate(${x} ${y}) scale(${size})" fill="${fill}">${tiers}${box(-4, -8, 8, 16, fill)}</g>`;
}

/** A quarter of a panorama that repeats. */
export function landscape(tile: number): Drawing {
  const [width, height] = [384, 1024];
  const whole = 4 * width;
  const shapes = [
    sky(whole, height, '#4aa8ee', '#e6f7f4'),
    disc(590, 170, 84, '#fff6c955') + disc(590, 170, 56, '#fff3b8'),
    repeat(7, (i) => cloud(120 + 215 * i, 110 + 380 * scatter(i), 0.7 + 0.5 * scatter(i + 20))),
    hills(whole, 670, 50, 3, '#a3cde3'),
    hills(whole, 765, 30, 2, '#8cc9b8'),
    repeat(15, (i) => fir(45 + 100 * i + 45 * scatter(i), 850, 0.8 + 0.6 * scatter(i + 9), '#62ad98')),
    hills(whole, 850, 10, 5, '#7cc592'),
  ].join('');
  return { width, height, shapes: `<g transform="translate(${-tile * width})">${shapes}</g>` };
}

export function turf(): Drawing {
  const shapes = [
    repeat(
      32,
      (i) =>
        `<path d="M${12 * i},34 l${3 + 6 * scatter(i)},${-8 - 14 * scatter(i + 5)} L${12 * i + 12},34z" fill="#58b947"/>`,
    ),
    box(0, 32, 384, 128, '#dcb478'),
    repeat(9, (i) => disc(48 * i, 56, 23, '#bf935a')),
    repeat(9, (i) => `<ellipse cx="${48 * i}" cy="52" rx="27" ry="19" fill="#58b947"/>`),
    box(0, 32, 384, 22, '#58b947'),
    repeat(18, (i) => disc(12 + 21 * i, 94 + 56 * scatter(i), 2 + 4 * scatter(i + 30), '#c69d62')),
  ].join('');
  return { width: 384, height: 160, shapes };
}

export function pipe(): Drawing {
  const rivets = (y: number): string => repeat(12, (i) => disc(13.3 + 26.67 * i, y, 3, '#a5e57f'));
  const seams = repeat(4, (i) => box(0, 72 + 144 * i, 320, 4, '#2f7d32') + rivets(86 + 144 * i));
  return { width: 320, height: 576, shapes: box(0, 0, 320, 576, '#52b043') + seams };
}

/** Its words read backwards in a mirror, and its sun is at the top right. */
export function postcard(): Drawing {
  const [width, height] = [960, 640];
  const words = (x: number, y: number, size: number, anchor: string, text: string): string =>
    `<text x="${x}" y="${y}" font-family="sans-serif" font-weight="bold" font-size="${size}" text-anchor="${anchor}" fill="white">${text}</text>`;
  const shapes = [
    sky(width, 460, '#6d4fb3', '#ffb36b'),
    disc(790, 160, 110, '#ffe9a844') + disc(790, 160, 76, '#ffe27a'),
    hills(width, 385, 42, 2, '#b5608c'),
    hills(width, 465, 28, 1, '#6b407f'),
    repeat(6, (i) => fir(70 + 58 * i, 560, 1.2 + 0.8 * scatter(i), '#2c2552')),
    hills(width, 535, 10, 2, '#2c2552'),
    words(60, 112, 42, 'start', 'Greetings from') + words(56, 210, 100, 'start', 'Rigstage'),
    words(50, 596, 34, 'start', '← Left') + words(910, 596, 34, 'end', 'Right →'),
    `<rect width="${width}" height="${height}" fill="none" stroke="#fffaf0" stroke-width="36"/>`,
  ].join('');
  return { width, height, shapes };
}
