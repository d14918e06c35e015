export { charts } from './charts';
export { common } from './common';
export { flow } from './flow';
export { log } from './log';
