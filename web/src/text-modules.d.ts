declare module "*.vfs" {
  const text: string;
  export default text;
}
