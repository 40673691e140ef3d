import { call } from './session.js';

/**
 * @typedef {import('#protocol').SettingSpec} Setting
 * @typedef {import('#protocol').MethodSpec} Method
 */

/**
 * The table of methods and settings.
 * @returns {Method[]}
 */
export const methods = () => call('methods');
