// The services' mutable state. State with invariants of its own is in a class instead: `UrlHistory`, `StudyRunner`,
// `WorkerChannel` and `RecordDatabase`.

export const pageState = {
  /** Undefined until the views have started. @type {((event: string, payload: unknown) => void) | undefined} */
  eventReceiver: undefined,
  isContextLost: false,
  isFrameRequested: false,
  /** The user's choice of theme; null follows the system. @type {boolean | null} */
  darkModeOverride: null,
  /**
   * The element that was focused when the popup opened; undefined if no popup is open.
   * @type {Element | null | undefined}
   */
  popupOpener: undefined,
  /** @type {Uint8Array[]} */
  fontFiles: [],
  /** Incremented for each new table handle. */
  tableRevision: 0,
  /**
   * The change of read options that a worker is validating.
   * @type {{ id?: string, options?: import('../api/read.js').ReadOptions } | undefined}
   */
  pendingChange: undefined,
  /** The contents of protocols.json. @type {import('#protocol').MethodSpec[] | undefined} */
  studyProtocols: undefined,
};
