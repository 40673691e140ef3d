import { datasets } from '../../api/data.js';
import { formatTable } from '../output.js';

/** @type {import('../dispatch.js').Command} */
export default {
  operands: '',
  summary: 'List the bundled data sets',
  flags: {},
  async run() {
    const catalogue = await datasets();
    const rows = catalogue.map((set) => [set.id, set.rows, set.features, set.classes, set.kind, set.credit]);
    return {
      json: catalogue,
      text: formatTable(['Id', 'Rows', 'Features', 'Classes', 'Kind', 'Credit'], rows),
    };
  },
};
