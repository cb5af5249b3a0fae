#include "app/transfer/sample/sample_table.h"
#include "app/transfer/sample/tile_png.h"

namespace rowscope {
namespace {

constexpr int customerCount = 300;
constexpr int orderCount = 1500;
constexpr int activeCustomers = 20;
constexpr int busiestCustomerEvents = 2000;

struct Product {
    const char* code;
    const char* name;
    int cents;
};

constexpr std::array products{Product{"P-101", "Notebook", 450},     Product{"P-102", "Desk lamp", 3499},
                              Product{"P-205", "緑茶 100 g", 1280},  Product{"P-206", "急須", 2750},
                              Product{"P-310", "유자차 500 g", 990}, Product{"P-311", "돌솥", 4200}};
constexpr std::array cities{"東京", "서울", "京都", "대전", "Zürich", "São Paulo", "Leeds"};
constexpr std::array orderStatuses{"placed", "paid", "shipped", "delivered"};

const Column joined{"profile", "joined"};
const Column newsletter{"profile", "newsletter"};
const Column preferences{"profile", "preferences"};
const Column tier{"profile", "tier"};
const Column orders{"stats", "orders"};
const Column visits{"stats", "visits"};
const Column spent{"stats", "spent"};

const Column placed{"order", "placed"};
const Column total{"order", "total"};
const Column items{"order", "items"};
const Column gift{"order", "gift"};
const Column status{"ship", "status"};

std::string customerId(int customer) {
    return fmt::format("C-{:04}", customer + 1);
}

std::string priceText(int cents) {
    return fmt::format("{}.{:02}", cents / 100, cents % 100);
}

Bytes asDecimal(int cents) {
    return parseValue(priceText(cents), ValueType::BigDecimal);
}

Bytes asBoolean(bool value) {
    return parseValue(value ? "true" : "false", ValueType::Boolean);
}

struct Order {
    int customer = 0;
    int cents = 0;
    std::string itemsJson;
};

Order orderOf(int index) {
    Dice dice("basket", index);
    Order order{dice.below(customerCount)};
    const int first = dice.below(products.size());
    const int lines = dice.between(1, 3);
    for (int line = 0; line < lines; ++line) {
        const Product& product = products[(first + line) % products.size()];
        const int quantity = dice.between(1, 4);
        order.cents += quantity * product.cents;
        order.itemsJson +=
            fmt::format(R"({}{{"product":"{}","name":"{}","quantity":{},"price":{}}})", line == 0 ? "[" : ",",
                        product.code, product.name, quantity, priceText(product.cents));
    }
    order.itemsJson += ']';
    return order;
}

struct Purchases {
    std::int64_t orders = 0;
    int cents = 0;
};

const Purchases& purchasesOf(int customer) {
    static const auto all = [] {
        std::array<Purchases, customerCount> purchases;
        for (int index = 0; index < orderCount; ++index) {
            const Order order = orderOf(index);
            ++purchases[order.customer].orders;
            purchases[order.customer].cents += order.cents;
        }
        return purchases;
    }();
    return all[customer];
}

RowMutation customerRow(int customer) {
    Dice dice("customer", customer);
    const Timestamp joinedAt = march(1) + dice.below(dayMillis);
    const Timestamp countedAt = march(28);
    const Purchases& purchases = purchasesOf(customer);
    const Bytes settings = fmt::format(R"({{"language":"{}","contact":{{"email":true,"post":false}}}})",
                                       dice.pick(std::array{"en", "ja", "ko"}));
    RowMutation row{customerId(customer),
                    {Change::put({"profile", "name"}, fmt::format("Sample customer {}", customer + 1), joinedAt),
                     Change::put({"profile", "city"}, dice.pick(cities), joinedAt),
                     Change::put(joined, toBigEndian(joinedAt), joinedAt),
                     Change::put(newsletter, asBoolean(dice.oneIn(3)), joinedAt),
                     Change::put(preferences, settings, joinedAt), Change::put(tier, "basic", joinedAt),
                     Change::put(orders, toBigEndian(purchases.orders), countedAt),
                     Change::put(visits, toBigEndian(purchases.orders + dice.below(60)), countedAt),
                     Change::put(spent, asDecimal(purchases.cents), countedAt)}};
    if (purchases.cents > 50'000) row.changes.push_back(Change::put(tier, "silver", march(26)));
    if (purchases.cents > 80'000) row.changes.push_back(Change::put(tier, "gold", countedAt));
    if (customer % 40 == 0) row.changes.push_back(Change::put({"profile", "logo"}, tilePng(dice), joinedAt));
    return row;
}

RowMutation orderRow(int index) {
    Dice dice("order", index);
    const Order order = orderOf(index);
    const Timestamp placedAt = march(2) + index * 20 * minuteMillis + dice.below(20 * minuteMillis);
    RowMutation row{
        fmt::format("{}#O-{:05}", customerId(order.customer), index + 1),
        {Change::put(placed, toBigEndian(placedAt), placedAt), Change::put(total, asDecimal(order.cents), placedAt),
         Change::put(items, order.itemsJson, placedAt), Change::put(gift, asBoolean(dice.oneIn(8)), placedAt)}};
    const int steps = dice.between(1, orderStatuses.size());
    for (int step = 0; step < steps; ++step)
        row.changes.push_back(Change::put(status, orderStatuses[step], placedAt + step * 19 * hourMillis));
    if (steps > 2) {
        const Bytes tracking = fmt::format("T{:08}", dice.below(100'000'000));
        row.changes.push_back(Change::put({"ship", "tracking"}, tracking, placedAt + 38 * hourMillis));
    }
    return row;
}

// A column for each event, named by its time.
RowMutation activityRow(int customer) {
    Dice dice("activity", customer);
    RowMutation row{customerId(customer)};
    Timestamp time = march(2);
    for (int left = customer == 0 ? busiestCustomerEvents : dice.between(3, 12); left > 0; --left) {
        time += dice.between(secondMillis, 20 * minuteMillis);
        const std::string action = dice.pick(std::array{"viewed ", "viewed ", "saved ", "added to basket "});
        const Bytes qualifier = formatTime(time / secondMillis, TimeStyle::Utc, TimeUnit::Seconds);
        row.changes.push_back(Change::put({"e", qualifier}, action + dice.pick(products).code, time));
    }
    return row;
}

} // namespace

SampleTable customersTable() {
    return {.schema = {{"shop", "customers"}, {{"profile", {{"VERSIONS", "3"}}}, {"stats"}}},
            .recipe = "customer",
            .types = {{joined, ValueType::EpochMillis},
                      {newsletter, ValueType::Boolean},
                      {preferences, ValueType::Json},
                      {orders, ValueType::Int64},
                      {visits, ValueType::Int64},
                      {spent, ValueType::BigDecimal}},
            .rowCount = customerCount,
            .row = customerRow};
}

SampleTable ordersTable() {
    return {.schema = {{"shop", "orders"}, {{"order"}, {"ship", {{"VERSIONS", "5"}}}}},
            .recipe = R"(customer + "#" + order)",
            .splitKeys = {customerId(customerCount / 2)},
            .types = {{placed, ValueType::EpochMillis},
                      {total, ValueType::BigDecimal},
                      {items, ValueType::Json},
                      {gift, ValueType::Boolean}},
            .rowCount = orderCount,
            .row = orderRow};
}

SampleTable activityTable() {
    return {.schema = {{"shop", "activity"}, {{"e"}}},
            .recipe = "customer",
            .rowCount = activeCustomers,
            .row = activityRow};
}

} // namespace rowscope
