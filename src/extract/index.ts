export { Content, type ContentOptions } from './content.js';
export { decodeText } from './decode.js';
export { type FieldDefinition, type FieldOptions, type Infer, isModel, type Model, model } from './model.js';
export { css, isQuery, jmespath, type Query, xpath } from './query.js';
export { Selection } from './selection.js';
export { type QueryTrace, sameAnswers } from './trace.js';
export { MAX_NESTING_DEPTH } from './tree.js';
