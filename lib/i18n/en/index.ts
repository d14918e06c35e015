export { charts } from './charts';
export { common } from './common';
