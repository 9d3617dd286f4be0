/** @file Starts Swagger UI on the reference of the JSON answers, or of the text ones. */

/**
 * @typedef {{ getIn(path: string[]): number }} Operation
 * @typedef {{ specPath: { includes(key: string): boolean, get(index: number): string } }} ExampleProps
 * @typedef {{ createElement(type: unknown, props: unknown, ...children: unknown[]): unknown }} React
 */

/** The status's place in a path such as `paths, /v1/solve, post, responses, 422`. */
const STATUS = 4;

/**
 * Folds an error's example away, so that an operation's dozen errors take a line each.
 * @param {unknown} Example
 * @param {{ React: React }} system
 */
function foldErrors(Example, { React: { createElement: h } }) {
  return (/** @type {ExampleProps} */ props) => {
    const isError = props.specPath.includes('responses') && !props.specPath.get(STATUS).startsWith('2');
    return isError ? h('details', null, h('summary', null, 'Example'), h(Example, props)) : h(Example, props);
  };
}

const order = (/** @type {Operation} */ operation) => operation.getIn(['operation', 'x-order']);
const isText = new URLSearchParams(location.search).get('format') === 'text';

/** @type {(options: object) => { layoutActions: { show(key: string[], shown: boolean): void } }} */
const start = Reflect.get(window, 'SwaggerUIBundle');
const ui = start({
  url: isText ? '/openapi-text.json' : '/openapi.json',
  dom_id: '#swagger-ui',
  deepLinking: true,
  defaultModelsExpandDepth: 0,
  operationsSorter: (/** @type {Operation} */ a, /** @type {Operation} */ b) => order(a) - order(b),
  plugins: [{ wrapComponents: { modelExample: foldErrors } }],
  onComplete() {
    if (location.hash) return;
    ui.layoutActions.show(['operations', 'module', 'solve'], true);
    // Opening it writes a link to it into the address, which a reload would scroll to.
    history.replaceState(null, '', location.pathname + location.search);
  },
});
