// Plain values, laid out as the C library has them. Space is right-handed with +Y up, in metres.
namespace Vistalod
{
    /// <summary>A place seen from above.</summary>
    public struct Double2
    {
        public double X, Z;

        public Double2(double x, double z) { X = x; Z = z; }
    }

    public struct Double3
    {
        public double X, Y, Z;

        public Double3(double x, double y, double z) { X = x; Y = y; Z = z; }
        public override string ToString() => $"({X}, {Y}, {Z})";
    }

    public struct Double4
    {
        public double X, Y, Z, W;
    }

    public struct Float2
    {
        public float X, Y;

        public Float2(float x, float y) { X = x; Y = y; }
    }

    public struct Float3
    {
        public float X, Y, Z;

        public Float3(float x, float y, float z) { X = x; Y = y; Z = z; }
        public override string ToString() => $"({X}, {Y}, {Z})";
    }

    public struct Float4
    {
        public float X, Y, Z, W;

        public Float4(float x, float y, float z, float w) { X = x; Y = y; Z = z; W = w; }
    }

    public struct Box
    {
        public Double3 Min, Max;
    }

    public struct Cell
    {
        public const int Metres = Constants.CellSize;
        public short X, Y, Z;
    }

    public struct TileKey
    {
        public int Level, X, Z;
    }
}
