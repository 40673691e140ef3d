// Events from the page to the views, which receive them with browser::listen.
import { pageState } from './state.js';

/** @import { PageEvents } from '#protocol' */
/** @import { Input, RejectKeys, UnknownKeys } from '../api/messages.js' */

/**
 * @typedef {<Name extends keyof PageEvents, Given extends Input<PageEvents[Name]>>(
 *   this: NoInfer<RejectKeys<UnknownKeys<Given, PageEvents[Name]>>>, event: Name, payload?: Given) => void} EmitEvent
 */

/** @param {(event: string, payload: unknown) => void} receiver */
export function connectEvents(receiver) {
  pageState.eventReceiver = receiver;
}

export function disconnectEvents() {
  pageState.eventReceiver = undefined;
}

/**
 * Does nothing until the views have started. It must not be called from inside a synchronous service.
 * @type {EmitEvent}
 */
export const emit = (event, payload) => pageState.eventReceiver?.(event, payload);

/** @param {unknown} error */
export const getErrorMessage = (error) => (error instanceof Error ? error.message : String(error));
