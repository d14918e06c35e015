/** `.ci/run` has a time limit, and so takes only a part of what is largest. */
export const SHARE = Number(process.env.ACKLAB_SHARE ?? 1);

/** That part of a list, evenly spread over it. */
export const shareOf = (list) => list.filter((_, index) => index % Math.round(1 / SHARE) === 0);
