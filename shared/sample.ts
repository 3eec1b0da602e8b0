/** The profile whose notes and skills are the sample's. No profile of Hermes's can have this name. */
export const SAMPLE_PROFILE = '(sample)';

export const isSample = (store: string): boolean => /palimpsest-sample-\w+[\\/]sample\.db$/.test(store);
