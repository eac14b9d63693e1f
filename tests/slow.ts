/** Options for a test that takes seconds over a variation of what another covers. Only `npm run test:all` runs it. */
export const slow = (isSlow = true) => ({ tags: isSlow ? ['slow'] : [] });
