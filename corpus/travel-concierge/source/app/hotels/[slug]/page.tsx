import { notFound, redirect } from "next/navigation";
import Markdown from "react-markdown";
import { findHotel, reviewsOf } from "@/lib/bookings";
import { reviewDigest, rulesInEnglish, strapline } from "@/lib/hotel-copy";
import { currentAccountId } from "@/lib/session";

const REVIEWS_PER_PAGE = 10;

function mapUrl(lat: number, lon: number): string {
  const token = process.env.NEXT_PUBLIC_MAP_TOKEN;
  return `https://maps.example.com/static/${lat},${lon}/640x320.png?access_token=${token}`;
}

interface Props {
  params: Promise<{ slug: string }>;
  searchParams: Promise<{ page?: string }>;
}

export default async function HotelPage({ params, searchParams }: Props) {
  if (!(await currentAccountId())) redirect("https://www.sunlark.example/sign-in");
  const hotel = await findHotel((await params).slug);
  if (!hotel) notFound();

  const reviews = await reviewsOf(hotel.slug);
  const page = Math.max(1, Math.floor(Number((await searchParams).page)) || 1);
  const shown = reviews.slice((page - 1) * REVIEWS_PER_PAGE, page * REVIEWS_PER_PAGE);
  const stars = reviews.reduce((sum, review) => sum + review.stars, 0);
  const [tagline, digest, rules] = await Promise.all([
    strapline(hotel),
    reviewDigest(reviews),
    rulesInEnglish(hotel),
  ]);

  return (
    <main>
      <h1>{hotel.name}</h1>
      <p>{tagline}</p>
      <img src={mapUrl(hotel.lat, hotel.lon)} alt="Map of the area" width={640} height={320} />

      <h2>House rules</h2>
      <Markdown allowedElements={["p", "ul", "ol", "li", "strong", "em"]} unwrapDisallowed>
        {rules}
      </Markdown>

      <h2>What guests say</h2>
      <p>
        {reviews.length} {reviews.length === 1 ? "review" : "reviews"}
        {reviews.length > 0 && `, ${(stars / reviews.length).toFixed(1)} out of 5`}
      </p>
      <div className="digest" dangerouslySetInnerHTML={{ __html: digest }} />
      {shown.map((review) => (
        <blockquote key={review.id}>{review.body}</blockquote>
      ))}
      {page * REVIEWS_PER_PAGE < reviews.length && <a href={`?page=${page + 1}`}>Older reviews</a>}
    </main>
  );
}
