/** How many times the usual number of runs to make. `npm run fuzz` raises it. */
export const FUZZ_SCALE = Number(process.env.FUZZ_SCALE ?? 1);
