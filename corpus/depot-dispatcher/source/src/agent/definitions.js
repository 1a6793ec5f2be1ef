const text = (description) => ({ type: 'string', description });

/** @returns {import('openai/resources/chat/completions').ChatCompletionFunctionTool} */
function tool(name, description, properties) {
  return {
    type: 'function',
    function: {
      name,
      description,
      strict: true,
      parameters: { type: 'object', properties, required: Object.keys(properties), additionalProperties: false },
    },
  };
}

const tracking = text('Tracking number, such as ND00012348');

const printerStatus = tool('printer_status', 'Whether a bay printer is online.', {
  printer: text('bay-1, bay-2 or returns'),
});

const moveParcel = tool('move_parcel', 'Put a parcel on another round.', {
  tracking,
  round: { type: 'integer' },
});

export const findParcel = tool('find_parcel', 'Status, round and delivery slot of a parcel.', {
  tracking,
});

const reprintLabel = tool('reprint_label', 'Print a parcel label again.', {
  tracking,
  printer: text('Printer name, such as bay-1'),
});

const scanReport = tool('scan_report', 'Report on belt scans. SQLite table: scans(belt, cage, event, scanned_at).', {
  sql: text('The query to run'),
});

const readManifest = tool('read_manifest', 'Cage counts and weights for an inbound trailer.', {
  file: text('File name, such as trailer-17.csv'),
});

const checkLinehaul = tool('check_linehaul', "Open a haulier's status page to see when a trailer is due.", {
  url: text('Address of the status page'),
});

export const deskTools = [findParcel, moveParcel, reprintLabel, printerStatus, scanReport, readManifest, checkLinehaul];
