/** A static mark on the classes that users extend, which tells our source from theirs. */
export const BUILT_IN: unique symbol = Symbol.for('reprise.builtIn');
