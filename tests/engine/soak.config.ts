// The usual settings, with leaks.test.ts at full length.
process.env.VITE_SOAK = 'true';

export { default } from '../../vitest.config.ts';
