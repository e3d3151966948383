import './globals.css';

export const dynamic = 'force-dynamic';
export const metadata = { title: { default: 'Home goods', template: '%s | Home goods' } };

export default function RootLayout({ children }) {
  return (
    <html lang="en">
      <body>
        <main>{children}</main>
        <footer>Home goods, since 1987</footer>
      </body>
    </html>
  );
}
