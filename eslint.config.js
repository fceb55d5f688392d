import js from '@eslint/js';
import tseslint from 'typescript-eslint';

/** A folder may import only from the layers before its own. */
const layers = [
  ['text'],
  ['learn'],
  ['formats'],
  ['dictionary'],
  ['tag'],
  ['match'],
  ['filter'],
  ['evidence'],
  ['pipeline'],
  ['evaluate'],
  ['train'],
  ['batch'],
  ['library'],
  ['report'],
  ['server'],
  ['cli'],
].flat();

const layerRules = layers.slice(0, -1).map((layer, position) => ({
  files: [`src/${layer}/**/*.ts`],
  ignores: ['**/*.test.ts'],
  rules: {
    'no-restricted-imports': [
      'error',
      {
        patterns: [
          { regex: `^(\\.\\./)+(${layers.slice(position + 1).join('|')})/`, message: 'That layer comes later.' },
        ],
      },
    ],
  },
}));

export default tseslint.config(
  { ignores: ['dist', '.cache'] },
  js.configs.recommended,
  tseslint.configs.strict,
  {
    files: ['**/*.ts'],
    ignores: ['**/*.test.ts'],
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  { files: ['src/**/*.ts'], ignores: ['src/cli/**'], rules: { 'no-console': 'error' } },
  { files: ['**/*.test.ts'], rules: { '@typescript-eslint/no-non-null-assertion': 'off' } },
  layerRules,
);
