/** Line drawings, 24 units square. */
export const ICONS = {
  start: 'M6 6v12M18 6l-8 6 8 6z',
  end: 'M18 6v12M6 6l8 6-8 6z',
  previousKey: 'M8 7l-5 5 5 5M16 7l5 5-5 5-5-5z',
  nextKey: 'M16 7l5 5-5 5M8 7l5 5-5 5-5-5z',
  previousFrame: 'M14.5 7l-5 5 5 5',
  nextFrame: 'M9.5 7l5 5-5 5',
  repeat: 'M17 3l3 3-3 3M20 6H9a5 5 0 0 0-5 5M7 21l-3-3 3-3M4 18h11a5 5 0 0 0 5-5',
  key: 'M12 3l9 9-9 9-9-9zM12 9v6M9 12h6',
  record: 'M19 12a7 7 0 1 1-14 0 7 7 0 0 1 14 0M13.5 12a1.5 1.5 0 1 1-3 0 1.5 1.5 0 0 1 3 0',
  snap: 'M5 4h4v8a3 3 0 0 0 6 0V4h4v8a7 7 0 0 1-14 0zM5 8h4M15 8h4',
  music: 'M9 18V6l11-2v12M9 18a2.5 2.5 0 1 1-5 0 2.5 2.5 0 0 1 5 0M20 16a2.5 2.5 0 1 1-5 0 2.5 2.5 0 0 1 5 0',
  more: 'M4 7h16M4 17h16M9 4v6M15 14v6',
  fit: 'M3 6v12M21 6v12M7 12h10M10 9l-3 3 3 3M14 9l3 3-3 3',
} as const;
