// Replaces `#workbook` in worker.js, which keeps the workbook reader out of the first view. Importing it throws, and
// services/workers.js then repeats the request in workbook-worker.js.
import { workbookReaderError } from './worker-messages.js';

throw Object.assign(new Error('worker.js has no workbook reader.'), { name: workbookReaderError });
