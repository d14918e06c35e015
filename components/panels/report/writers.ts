export { eventsCsv } from '@/lib/features/keep/csv';
export { checkReport, reportedProofs } from './check-report';
export { matrixReport } from './matrix-report';
export { onePage } from './one-page';
export { comparisonReport, runReport, trialReport } from './reports';
