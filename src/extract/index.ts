export { Content, type ContentOptions } from './content.js';
export { decodeText } from './dom/decode.js';
export { MAX_NESTING_DEPTH } from './dom/tree.js';
export { type FieldDefinition, type FieldOptions, type Infer, isModel, type Model, model } from './query/model.js';
export { css, isQuery, jmespath, type Query, xpath } from './query/query.js';
export { Selection } from './query/selection.js';
export { type QueryTrace, sameAnswers } from './query/trace.js';
