// The types that check the page's services against src/protocol/page.hpp.
/** @import { PageServices } from '#protocol' */
/** @import { Input, UnknownKeys } from '../api/messages.js' */

/**
 * Declared as a method, so that a service may narrow a string of its argument to the values that it takes.
 * @template {keyof PageServices} Name
 * @typedef {{ call(argument: PageServices[Name]['argument']): keyof PageServices[Name]['reply'] extends never ? unknown
 *   : Input<PageServices[Name]['reply']> | null | undefined }['call']} Service
 */

/**
 * @template Modules, Name
 * @typedef {Name extends `${infer Module extends keyof Modules & string}.${infer Key}`
 *   ? (Key extends keyof Modules[Module] ? Modules[Module][Key] : undefined) : undefined} Implementation
 */

/**
 * Each service of `Modules` that is missing or has the wrong type, and each undeclared key of a reply.
 * A reply that is parsed from storage has no static type to check.
 * @template Modules
 * @typedef {{ [Name in keyof PageServices]: Implementation<Modules, Name> extends Service<Name> & ((argument: never) => infer Reply)
 *   ? (keyof PageServices[Name]['reply'] extends never ? never : unknown extends Reply ? never : `${Name}: ${UnknownKeys<Reply, PageServices[Name]['reply']> & string}`)
 *   : Name }[keyof PageServices]} ServiceErrors
 */

/**
 * @template {never} T
 * @typedef {T} AssertNever
 */

export {};
