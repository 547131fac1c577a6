// Plain values, laid out as the C library has them. Space is right-handed with +Y up, in metres.
namespace Vistalod
{
    public struct Double3
    {
        public double X, Y, Z;

        public Double3(double x, double y, double z) { X = x; Y = y; Z = z; }
    }

    public struct Float3
    {
        public float X, Y, Z;

        public Float3(float x, float y, float z) { X = x; Y = y; Z = z; }
    }

    public struct Float4
    {
        public float X, Y, Z, W;

        public Float4(float x, float y, float z, float w) { X = x; Y = y; Z = z; W = w; }
    }

    public struct Double4
    {
        public double X, Y, Z, W;
    }

    public struct Box
    {
        public Double3 Min, Max;
    }
}
