export { onePage } from '@/components/present/one-page';
export { checkReport } from '@/components/report/check-report';
export { comparisonReport, runReport } from '@/components/report/reports';
export { matrixReport } from '@/components/what-if/report';
export { eventsCsv } from '@/lib/keep/csv';
