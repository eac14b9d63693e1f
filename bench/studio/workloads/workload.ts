import type { Edit } from '../edits.ts';
import type { Job } from '../jobs.ts';

/** Steps by their names in the report. Each leaves the page as the next needs it. */
export type Workload = Record<string, Edit | Job>;
