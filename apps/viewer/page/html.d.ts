// The bundler turns these into strings.
declare module "*.html" {
  const text: string;
  export default text;
}
